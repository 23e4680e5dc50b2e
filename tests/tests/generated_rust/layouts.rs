//! Random blocks: every number lies at one offset in the compiled Rust struct, in our SPIR-V and in glslc's.
//!
//! The offsets are read from the decorations here, so that the test shares no code with the compiler.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{Decoration, Op, StorageClass};
use shader_core::bindings::{Module, Options, Rust};
use shader_core::{HlslLayout, Shader, Target};
use shader_tests::Rng;

use crate::toolchain::Crate;
use crate::{generate, random_blocks};

/// By the path of a number, such as `B0.m1.<last>.m0`, its offset and size. Matrices are indexed as they lie.
type Offsets = BTreeMap<String, (u32, u32)>;

fn options() -> shader_core::Options {
    let mut options = shader_core::Options::default();
    (options.target, options.keep_unused) = (Target::Vulkan1_2, true);
    options
}

#[test]
fn rust_our_spirv_and_glslcs_agree_on_glsl() {
    let mut rng = Rng::new(3);
    let draw = |_| {
        let text = format!("#version 460\n{}", random_blocks::glsl(&mut rng));
        let module = shader_tests::compile("a.comp", &text, options());
        if let Some(theirs) = shader_tests::glslc(&Shader::from_text("a.comp", &text, options())) {
            let theirs = Decorated::new(&theirs.expect("glslc compiles it")).offsets();
            let ours = Decorated::new(&module.words).offsets();
            let differing = ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs);
            assert!(differing.is_none() && ours.len() == theirs.len(), "ours and glslc's: {differing:?} in\n{text}");
        }
        (text, module)
    };
    assert_rust_agrees((0..16).map(draw).collect());
}

/// glslc is no judge here, as it lacks most of DXC's layouts.
#[test]
fn rust_and_our_spirv_agree_on_hlsl() {
    let (mut rng, mut shaders) = (Rng::new(4), Vec::new());
    for _ in 0..6 {
        let text = random_blocks::hlsl(&mut rng);
        for layout in [None, Some(HlslLayout::Dx), Some(HlslLayout::Gl), Some(HlslLayout::Scalar)] {
            let mut options = options();
            (options.hlsl.layout, options.hlsl.enable_16bit) = (layout, true);
            shaders.push((format!("// {layout:?}\n{text}"), shader_tests::compile("a.comp.hlsl", &text, options)));
        }
    }
    assert_rust_agrees(shaders);
}

/// Builds a program that prints where rustc put each number, and compares that with the decorations.
fn assert_rust_agrees(shaders: Vec<(String, shader_core::Module)>) {
    let (mut modules, mut expected) = (Vec::new(), Vec::new());
    let (mut main, mut functions) = (String::new(), String::new());
    for (at, (text, module)) in shaders.iter().enumerate() {
        let offsets = Decorated::new(&module.words).offsets();
        let generated = generate(std::slice::from_ref(module), &Options::default());
        assert_eq!(generated.errors, [], "{text}");
        modules.push(Module::new(format!("m{at}"), generated.items));
        writeln!(main, "show{at}();").unwrap();
        writeln!(functions, "fn show{at}() {{ use m{at}::*;\n{}}}", probes(&offsets)).unwrap();
        expected.extend(offsets.iter().map(|(path, (offset, size))| (format!("{path} {offset} {size}"), text)));
    }
    assert!(expected.len() > 10 * shaders.len());
    let source = format!("{PROBES}\n{functions}\nfn main() {{ {main} }}");
    let printed = Crate::new(&Rust::new(&modules).to_text("::embed"), &source).run();
    for (rust, (spirv, text)) in printed.lines().zip(&expected) {
        assert_eq!(rust, spirv, "{text}");
    }
    assert_eq!(printed.lines().count(), expected.len());
}

/// Follows a path with pointers that are never read, through whatever wraps the elements.
const PROBES: &str = r#"
include!("shaders.rs");
use embed::{Padded, TrimmedArray};

/// A `T` at an offset.
#[derive(Clone, Copy)]
struct At<T>(usize, std::marker::PhantomData<T>);
fn at<T>(offset: usize) -> At<T> { At(offset, std::marker::PhantomData) }

impl<T: embed::bytemuck::Pod> At<T> {
    fn field<F>(self, pick: fn(&T) -> *const F) -> At<F> {
        let value = T::zeroed();
        at(self.0 + pick(&value) as usize - &raw const value as usize)
    }
    fn show(self, path: &str) { println!("{path} {} {}", self.0, size_of::<T>()) }
}
impl<T, const N: usize> At<[T; N]> {
    fn first(self) -> At<T> { at(self.0) }
    fn last(self) -> At<T> { at(self.0 + (N - 1) * size_of::<T>()) }
}
impl<T: embed::bytemuck::Pod, L: embed::bytemuck::Pod, const N: usize> At<TrimmedArray<T, L, N>> {
    #[allow(dead_code)]
    fn first(self) -> At<T> { at(self.0) }
    #[allow(dead_code)]
    fn last(self) -> At<L> { self.field(|it| &raw const it.last) }
}
impl<T: embed::bytemuck::Pod, const GAP: usize> At<Padded<T, GAP>> {
    fn bare(self) -> At<T> { self.field(|it| &raw const it.value) }
}
trait Bare: Sized { fn bare(self) -> Self { self } }
impl<T> Bare for At<T> {}
"#;

/// Statements that show each number. Paths share their starts, since each step is a closure for rustc to compile.
fn probes(offsets: &Offsets) -> String {
    let (mut code, mut variables) = (String::new(), HashMap::new());
    for path in offsets.keys() {
        let mut outer = None;
        for end in path.match_indices('.').map(|(at, _)| at).chain([path.len()]) {
            let next = variables.len();
            outer = Some(*variables.entry(&path[..end]).or_insert_with(|| {
                writeln!(code, "let _v{next} = {};", step(&path[..end], outer)).unwrap();
                next
            }));
        }
        writeln!(code, "_v{}.show({path:?});", outer.unwrap()).unwrap();
    }
    code
}

/// The last step of `path`, from the variable that holds the rest.
fn step(path: &str, outer: Option<usize>) -> String {
    match (path.rsplit_once('.'), outer) {
        (Some((block, "tail" | "data")), _) => format!("at::<[{block}Element; 2]>({block}::TAIL_OFFSET)"),
        (Some((_, "<first>")), Some(outer)) => format!("_v{outer}.first().bare()"),
        (Some((_, "<last>")), Some(outer)) => format!("_v{outer}.last().bare()"),
        (Some((_, member)), Some(outer)) => format!("_v{outer}.field(|it| &raw const it.{member})"),
        _ if path == "P" => "at::<P>(P::OFFSET as usize)".to_owned(),
        _ => format!("at::<{path}>(0)"),
    }
}

/// The types of a module with their names and decorations.
struct Decorated {
    module: rspirv::dr::Module,
    definitions: HashMap<u32, Instruction>,
}

/// The stride of a matrix, and whether it is row-major.
type MatrixLayout = (u32, bool);

impl Decorated {
    fn new(words: &[u32]) -> Self {
        let module = rspirv::dr::load_words(words).expect("a module");
        let definitions =
            module.types_global_values.iter().filter_map(|it| Some((it.result_id?, it.clone()))).collect();
        Self { module, definitions }
    }

    fn offsets(&self) -> Offsets {
        let mut offsets = Offsets::new();
        for variable in self.definitions.values().filter(|it| it.class.opcode == Op::Variable) {
            if let StorageClass::StorageBuffer | StorageClass::Uniform | StorageClass::PushConstant =
                variable.operands[0].unwrap_storage_class()
            {
                let block = self.definitions[&variable.result_type.unwrap()].operands[1].unwrap_id_ref();
                let name = self.name(&[Operand::IdRef(variable.result_id.unwrap())]).to_uppercase();
                self.walk(block, name, 0, (0, false), &mut offsets);
            }
        }
        offsets
    }

    fn name(&self, target: &[Operand]) -> String {
        let mut names = self.module.debug_names.iter().filter_map(|it| it.operands.strip_prefix(target));
        names.find(|rest| rest.len() == 1).expect("a name")[0].unwrap_literal_string().to_owned()
    }

    /// The decoration's number, or 0 if it takes none.
    fn decoration(&self, target: &[Operand], decoration: Decoration) -> Option<u32> {
        let key = [target, &[Operand::Decoration(decoration)]].concat();
        let rest = self.module.annotations.iter().find_map(|it| it.operands.strip_prefix(&*key))?;
        Some(rest.first().map_or(0, Operand::unwrap_literal_bit32))
    }

    /// Visits every member, and the first and the last of each row of elements.
    fn walk(&self, id: u32, path: String, offset: u32, matrix: MatrixLayout, out: &mut Offsets) {
        let (ty, own) = (&self.definitions[&id], [Operand::IdRef(id)]);
        let inner = || ty.operands[0].unwrap_id_ref();
        let count = || ty.operands[1].unwrap_literal_bit32();
        let ends = |path: &str, offset: u32, length: u32, stride: u32| {
            let ends =
                [(format!("{path}.<last>"), offset + (length - 1) * stride), (format!("{path}.<first>"), offset)];
            ends.into_iter().take(length as usize)
        };
        match ty.class.opcode {
            Op::TypeStruct => {
                for (at, member) in ty.operands.iter().enumerate() {
                    let target = [Operand::IdRef(id), Operand::LiteralBit32(at as u32)];
                    let decoration = |decoration| self.decoration(&target, decoration);
                    let matrix =
                        (decoration(Decoration::MatrixStride).unwrap_or(0), decoration(Decoration::RowMajor).is_some());
                    let (path, offset) =
                        (format!("{path}.{}", self.name(&target)), offset + decoration(Decoration::Offset).unwrap());
                    self.walk(member.unwrap_id_ref(), path, offset, matrix, out);
                }
            }
            Op::TypeArray | Op::TypeRuntimeArray => {
                let length = ty.operands.get(1).map(|id| &self.definitions[&id.unwrap_id_ref()].operands[0]);
                let stride = self.decoration(&own, Decoration::ArrayStride).unwrap();
                for (path, offset) in ends(&path, offset, length.map_or(2, Operand::unwrap_literal_bit32), stride) {
                    self.walk(inner(), path, offset, matrix, out);
                }
            }
            Op::TypeMatrix => {
                let column = &self.definitions[&inner()];
                let (size, rows) =
                    (self.scalar_size(column.operands[0].unwrap_id_ref()), column.operands[1].unwrap_literal_bit32());
                let (vectors, length) = if matrix.1 { (rows, count()) } else { (count(), rows) };
                for (path, offset) in ends(&path, offset, vectors, matrix.0) {
                    out.extend(ends(&path, offset, length, size).map(|(path, offset)| (path, (offset, size))));
                }
            }
            Op::TypeVector => {
                let size = self.scalar_size(inner());
                out.extend(ends(&path, offset, count(), size).take(1).map(|(path, offset)| (path, (offset, size))));
            }
            _ => drop(out.insert(path, (offset, self.scalar_size(id)))),
        }
    }

    fn scalar_size(&self, id: u32) -> u32 {
        self.definitions[&id].operands[0].unwrap_literal_bit32() / 8
    }
}
