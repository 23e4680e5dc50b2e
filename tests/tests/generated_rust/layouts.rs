//! Random blocks: every number lies at one offset in the compiled Rust struct, in our SPIR-V and in glslc's.
//!
//! The offsets are read from the decorations here, so that the test shares no code with the compiler.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{Decoration, Op, StorageClass};
use shader_core::bindings::{Module, Options, Rust};
use shader_core::{Shader, Target};
use shader_tests::Rng;

use crate::toolchain::Crate;
use crate::{generate, random_blocks};

const SHADERS: usize = 24;

/// By the path of a number, such as `B0.m1.<last>.m0`, its offset and size. Matrices are indexed as they lie.
type Offsets = BTreeMap<String, (u32, u32)>;

#[test]
fn rust_our_spirv_and_glslcs_agree() {
    let (mut rng, mut modules) = (Rng::new(3), Vec::new());
    let (mut main, mut functions, mut expected) = (String::new(), String::new(), String::new());
    let mut options = shader_core::Options::default();
    (options.target, options.keep_unused) = (Target::Vulkan1_2, true);
    for at in 0..SHADERS {
        let text = format!("#version 460\n{}", random_blocks::shader(&mut rng));
        let module = shader_tests::compile("a.comp", &text, options.clone());
        let ours = Decorated::new(&module.words).offsets();
        if let Some(theirs) = shader_tests::glslc(&Shader::from_text("a.comp", &text, options.clone())) {
            let theirs = Decorated::new(&theirs.expect("glslc compiles it")).offsets();
            let differing = ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs);
            assert!(differing.is_none() && ours.len() == theirs.len(), "ours and glslc's: {differing:?} in\n{text}");
        }
        let generated = generate(&[module], &Options::default());
        assert_eq!(generated.errors, [], "{text}");
        modules.push(Module::new(format!("m{at}"), generated.items));
        writeln!(main, "show{at}();").unwrap();
        writeln!(
            functions,
            "fn show{at}() {{ use m{at}::*;\n{}}}",
            ours.keys().map(|path| probe(path)).collect::<String>()
        )
        .unwrap();
        ours.iter().for_each(|(path, (offset, size))| writeln!(expected, "{path} {offset} {size}").unwrap());
    }
    let user =
        Crate::new(&Rust::new(&modules).to_text("::embed"), &format!("{PROBES}\n{functions}\nfn main() {{ {main} }}"));
    let printed = user.run();
    assert!(expected.lines().count() > 20 * SHADERS);
    assert_eq!(printed.lines().zip(expected.lines()).find(|(rust, spirv)| rust != spirv), None);
    assert_eq!(printed.len(), expected.len());
}

/// Follows a path with pointers that are never read, through whatever wraps the elements.
const PROBES: &str = r#"
include!("shaders.rs");
use embed::{Padded, TrimmedArray};

/// A `T` at an offset.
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

fn probe(path: &str) -> String {
    let mut steps = path.split('.').peekable();
    let block = steps.next().unwrap();
    let mut code = match steps.next_if_eq(&"tail") {
        Some(_) => format!("at::<[{block}Element; 2]>({block}::TAIL_OFFSET)"),
        None if block == "P" => "at::<P>(P::OFFSET as usize)".to_owned(),
        None => format!("at::<{block}>(0)"),
    };
    for step in steps {
        match step {
            "<first>" | "<last>" => write!(code, ".{}().bare()", step.trim_matches(['<', '>'])).unwrap(),
            member => write!(code, ".field(|it| &raw const it.{member})").unwrap(),
        }
    }
    format!("{code}.show({path:?});\n")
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
            if let StorageClass::StorageBuffer | StorageClass::PushConstant =
                variable.operands[0].unwrap_storage_class()
            {
                let block = self.definitions[&variable.result_type.unwrap()].operands[1].unwrap_id_ref();
                self.walk(block, self.name(&[Operand::IdRef(block)]), 0, (0, false), &mut offsets);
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
