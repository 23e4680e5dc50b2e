//! Attributes: which exist, what they take and where they may stand.

use spirv::ImageFormat;

use super::Checker;
use super::inline_spirv::Operands;
use super::ty::Ty;
use super::value::{Form, Value};
use crate::arena::List;
use crate::diagnostics::nearest;
use crate::flags::flags;
use crate::source::Span;
use crate::symbol::{NameTable, Symbol};
use crate::syntax::hlsl::Base;
use crate::syntax::{Attribute, ExprId};
use crate::types::{ConstId, ForeignOperand};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attr {
    /// It means nothing in Vulkan.
    Ignored,
    Binding,
    Set,
    CounterBinding,
    CombinedImageSampler,
    GlobalsBinding,
    PushConstant,
    ShaderRecord,
    ConstantId,
    InputAttachment,
    Format,
    NonWritable,
    NonReadable,
    Offset,
    Location,
    Index,
    BuiltIn,
    Shader,
    NumThreads,
    Domain,
    Partitioning,
    OutputTopology,
    OutputControlPoints,
    PatchConstantFunction,
    MaxVertexCount,
    Instance,
    EarlyDepthStencil,
    /// It stands for this execution mode of a pixel shader.
    PixelMode(spirv::ExecutionMode),
    HelperLanes,
    NoInline,
    Unroll,
    Loop,
    Branch,
    Flatten,
    Instruction,
    ByLiteral,
    ByReference,
    BuiltInInput,
    BuiltInOutput,
    /// The decoration `BuiltIn`.
    BuiltInNumber,
    StorageClass,
    Decorate,
    ExecutionMode,
    Capability,
    Extension,
}

flags! {
    /// The things that can have attributes.
    Sites: u8 {
        GLOBAL = 0,
        FIELD = 1,
        PARAMETER = 2,
        FUNCTION = 3,
        STATEMENT = 4,
        ALIAS = 5,
    }
}

#[derive(Clone, Copy)]
enum Takes {
    Numbers(u8, u8),
    Text,
    /// The text may be left out.
    NumberAndText,
    NumberAnd(Operands),
    Anything,
}

/// An attribute with its arguments evaluated.
#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    pub(super) attr: Attr,
    pub(super) span: Span,
    pub(super) number: u32,
    pub(super) second: Option<u32>,
    pub(super) text: Symbol,
    /// The size that `numthreads` gives, which may be specialized.
    pub(super) size: Option<ConstId>,
    /// Those of a decoration.
    pub(super) operands: List<ForeignOperand>,
}

pub(super) type Attributes = List<Known>;

/// By their names in lower case.
static ATTRIBUTES: NameTable<(Attr, Takes, Sites), 128> = {
    use Attr::*;
    use Takes::*;
    use spirv::ExecutionMode as Mode;
    const NONE: Takes = Numbers(0, 0);
    const ONE: Takes = Numbers(1, 1);
    const GLOBAL: Sites = Sites::GLOBAL;
    const FUNCTION: Sites = Sites::FUNCTION;
    const STATEMENT: Sites = Sites::STATEMENT;
    const MEMBER: Sites = Sites::FIELD.with(GLOBAL);
    const VARYING: Sites = Sites::FIELD.with(Sites::PARAMETER).with(FUNCTION);
    const DECORATED: Sites = VARYING.with(GLOBAL);
    const NOTHING: (Attr, Takes, Sites) = (Ignored, Anything, Sites(u8::MAX));
    NameTable::new(&[
        ("vk::binding", (Binding, Numbers(1, 2), GLOBAL)),
        ("vk::counter_binding", (CounterBinding, ONE, GLOBAL)),
        ("vk::global_cbuffer_binding", (GlobalsBinding, Numbers(1, 2), GLOBAL)),
        ("vk::push_constant", (PushConstant, NONE, GLOBAL)),
        ("vk::shader_record_ext", (ShaderRecord, NONE, GLOBAL)),
        ("vk::shader_record_nv", (ShaderRecord, NONE, GLOBAL)),
        ("vk::constant_id", (ConstantId, ONE, GLOBAL)),
        ("vk::input_attachment_index", (InputAttachment, ONE, GLOBAL)),
        ("vk::image_format", (Format, Text, MEMBER.with(Sites::PARAMETER).with(STATEMENT).with(Sites::ALIAS))),
        ("vk::offset", (Offset, ONE, MEMBER)),
        ("vk::location", (Location, ONE, VARYING)),
        ("vk::index", (Index, ONE, VARYING)),
        ("vk::builtin", (BuiltIn, Text, VARYING)),
        ("vk::post_depth_coverage", (PixelMode(Mode::PostDepthCoverage), NONE, FUNCTION)),
        ("vk::early_and_late_tests", (PixelMode(Mode::EarlyAndLateFragmentTestsAMD), NONE, FUNCTION)),
        ("vk::depth_unchanged", (PixelMode(Mode::DepthUnchanged), NONE, FUNCTION)),
        ("vk::stencil_ref_unchanged_front", (PixelMode(Mode::StencilRefUnchangedFrontAMD), NONE, FUNCTION)),
        ("vk::stencil_ref_greater_equal_front", (PixelMode(Mode::StencilRefGreaterFrontAMD), NONE, FUNCTION)),
        ("vk::stencil_ref_less_equal_front", (PixelMode(Mode::StencilRefLessFrontAMD), NONE, FUNCTION)),
        ("vk::stencil_ref_unchanged_back", (PixelMode(Mode::StencilRefUnchangedBackAMD), NONE, FUNCTION)),
        ("vk::stencil_ref_greater_equal_back", (PixelMode(Mode::StencilRefGreaterBackAMD), NONE, FUNCTION)),
        ("vk::stencil_ref_less_equal_back", (PixelMode(Mode::StencilRefLessBackAMD), NONE, FUNCTION)),
        ("vk::combinedimagesampler", (CombinedImageSampler, NONE, Sites(u8::MAX))),
        // Pointers are always taken to alias.
        ("vk::aliased_pointer", NOTHING),
        ("vk::ext_instruction", (Instruction, NumberAndText, FUNCTION)),
        ("vk::ext_literal", (ByLiteral, NONE, Sites::PARAMETER)),
        ("vk::ext_reference", (ByReference, NONE, Sites::PARAMETER)),
        ("vk::ext_builtin_input", (BuiltInInput, ONE, GLOBAL)),
        ("vk::ext_builtin_output", (BuiltInOutput, ONE, GLOBAL)),
        ("vk::ext_storage_class", (StorageClass, ONE, GLOBAL)),
        ("vk::ext_decorate", (Decorate, NumberAnd(Operands::Literals), DECORATED)),
        ("vk::ext_decorate_id", (Decorate, NumberAnd(Operands::Ids), DECORATED)),
        ("vk::ext_decorate_string", (Decorate, NumberAnd(Operands::Strings), DECORATED)),
        ("vk::spvexecutionmode", (ExecutionMode, ONE, FUNCTION)),
        ("vk::ext_capability", (Capability, ONE, DECORATED.with(Sites::ALIAS))),
        ("vk::ext_extension", (Extension, Text, DECORATED.with(Sites::ALIAS))),
        ("spv::nonwritable", (NonWritable, NONE, GLOBAL)),
        ("spv::nonreadable", (NonReadable, NONE, GLOBAL)),
        ("layout::binding", (Binding, ONE, GLOBAL)),
        ("layout::set", (Set, ONE, GLOBAL)),
        ("layout::push_constant", (PushConstant, NONE, GLOBAL)),
        ("layout::constant_id", (ConstantId, ONE, GLOBAL)),
        ("layout::input_attachment_index", (InputAttachment, ONE, GLOBAL)),
        ("layout::offset", (Offset, ONE, MEMBER)),
        ("layout::location", (Location, ONE, VARYING)),
        ("shader", (Shader, Text, FUNCTION)),
        ("numthreads", (NumThreads, Numbers(3, 3), FUNCTION)),
        ("domain", (Domain, Text, FUNCTION)),
        ("partitioning", (Partitioning, Text, FUNCTION)),
        ("outputtopology", (OutputTopology, Text, FUNCTION)),
        ("outputcontrolpoints", (OutputControlPoints, ONE, FUNCTION)),
        ("patchconstantfunc", (PatchConstantFunction, Text, FUNCTION)),
        ("maxvertexcount", (MaxVertexCount, ONE, FUNCTION)),
        ("instance", (Instance, ONE, FUNCTION)),
        ("earlydepthstencil", (EarlyDepthStencil, NONE, FUNCTION)),
        ("waveopsincludehelperlanes", (HelperLanes, NONE, FUNCTION)),
        ("noinline", (NoInline, NONE, FUNCTION)),
        ("unroll", (Unroll, Anything, STATEMENT)),
        ("loop", (Loop, NONE, STATEMENT)),
        ("fastopt", (Loop, NONE, STATEMENT)),
        ("branch", (Branch, NONE, STATEMENT)),
        ("flatten", (Flatten, NONE, STATEMENT)),
        ("forcecase", NOTHING),
        ("call", NOTHING),
        ("allow_uav_condition", NOTHING),
        ("rootsignature", NOTHING),
        ("maxtessfactor", NOTHING),
        ("wavesize", NOTHING),
    ])
};

/// In the order of SPIR-V's numbers.
const FORMATS: &str = "unknown rgba32f rgba16f r32f rgba8 rgba8snorm rg32f rg16f r11g11b10f r16f rgba16 rgb10a2 rg16 rg8 \
    r16 r8 rgba16snorm rg16snorm rg8snorm r16snorm r8snorm rgba32i rgba16i rgba8i r32i rg32i rg16i rg8i r16i r8i rgba32ui \
    rgba16ui rgba8ui r32ui rgb10a2ui rg32ui rg16ui rg8ui r16ui r8ui r64ui r64i";

impl Checker<'_> {
    #[inline]
    pub(super) fn attributes(&mut self, written: List<Attribute>, site: Sites) -> Attributes {
        if written.is_empty() {
            return List::EMPTY;
        }
        let known: Vec<Known> = self.ast.attributes[written].iter().filter_map(|one| self.known(one, site)).collect();
        self.attributes.push_list(&known)
    }

    /// The last attribute of a kind.
    #[inline]
    pub(super) fn attribute(&self, attributes: Attributes, attr: Attr) -> Option<Known> {
        if attributes.is_empty() {
            return None;
        }
        self.attributes[attributes].iter().rev().find(|known| known.attr == attr).copied()
    }

    pub(super) fn attribute_number(&self, attributes: Attributes, attr: Attr) -> Option<u32> {
        Some(self.attribute(attributes, attr)?.number)
    }

    fn known(&mut self, written: &Attribute, site: Sites) -> Option<Known> {
        let (name, span) = (self.text(written.name.symbol), written.name.span);
        let name = if written.namespace == Symbol::EMPTY {
            name.to_owned()
        } else {
            format!("{}::{name}", self.text(written.namespace))
        };
        let key = name.to_ascii_lowercase();
        let mut known = Known {
            attr: Attr::Format,
            span,
            number: 0,
            second: None,
            text: Symbol::EMPTY,
            size: None,
            operands: List::EMPTY,
        };
        if let Some(format) = key.strip_prefix("spv::format_") {
            known.text = self.intern(format);
            return Some(known);
        }
        let Some(&(attr, takes, sites)) = ATTRIBUTES.get_str(&key) else {
            self.unknown_attribute(&name, &key, span);
            return None;
        };
        if !sites.has(site) {
            let message = format!("`{name}` does not apply here");
            if written.namespace == Symbol::EMPTY {
                self.warning(span, message)
            } else {
                self.error(span, message)
            };
            return None;
        }
        known.attr = attr;
        let arguments = &self.ast.arguments[written.arguments];
        match (takes, arguments) {
            (Takes::Anything, _) => {}
            (Takes::Text, &[text]) => known.text = self.text_argument(text)?,
            (Takes::NumberAndText, &[number]) => known.number = self.attribute_argument(number)?,
            (Takes::NumberAndText, &[number, text]) => {
                (known.number, known.text) = (self.attribute_argument(number)?, self.text_argument(text)?);
            }
            (Takes::NumberAndText, _) => return self.wrong_arguments(&name, "a number, and may take a string", span),
            (Takes::NumberAnd(kind), &[number, ref rest @ ..]) => {
                known.number = self.attribute_argument(number)?;
                let operands: Option<Vec<_>> = rest.iter().map(|&one| self.operand_argument(one, kind)).collect();
                let operands = operands?;
                known.operands = self.operands.push_list(&operands);
                return Some(known.as_attribute(&operands));
            }
            (Takes::NumberAnd(_), _) => return self.wrong_arguments(&name, "a number and its operands", span),
            (Takes::Text, _) => return self.wrong_arguments(&name, "a string", span),
            (Takes::Numbers(least, most), _) if !(least.into()..=most.into()).contains(&arguments.len()) => {
                let expected = ["no arguments", "one number", "one or two numbers", "three numbers"][most as usize];
                return self.wrong_arguments(&name, expected, span);
            }
            (Takes::Numbers(3, _), _) => known.size = Some(self.aside(|checker| checker.workgroup_size(arguments))?),
            (Takes::Numbers(..), _) => {
                let numbers: Option<Vec<u32>> =
                    arguments.iter().map(|&argument| self.attribute_argument(argument)).collect();
                let numbers = numbers?;
                (known.number, known.second) = (numbers.first().copied().unwrap_or(0), numbers.get(1).copied());
            }
        }
        Some(known)
    }

    fn unknown_attribute(&mut self, name: &str, key: &str, span: Span) {
        // To pass over one of these would change what the shader computes or where its data lies.
        if key.starts_with("vk::ext_") || key.starts_with("layout::") || key.starts_with("node") {
            self.error(span, format!("`{}` is not supported", name.trim_start_matches("layout::")));
            return;
        }
        let near = nearest(key, ATTRIBUTES.rows.iter().map(|row| row.0));
        self.warning(span, format!("the attribute `{name}` is unknown and has no effect")).suggest(near);
    }

    fn wrong_arguments(&mut self, name: &str, expected: &str, span: Span) -> Option<Known> {
        self.error(span, format!("`{name}` takes {expected}"));
        None
    }

    fn text_argument(&mut self, argument: ExprId) -> Option<Symbol> {
        match self.aside(|checker| checker.expression(argument)) {
            value if value.ty.is_error() => {}
            Value { form: Form::Text(text), .. } => return Some(text),
            value => _ = self.error(value.span, "expected a string"),
        }
        None
    }

    fn operand_argument(&mut self, argument: ExprId, kind: Operands) -> Option<ForeignOperand> {
        if kind == Operands::Strings {
            return self.text_argument(argument).map(ForeignOperand::String);
        }
        self.aside(|checker| {
            let value = checker.expression(argument);
            checker.constant_operand(value, kind)
        })
    }

    fn attribute_argument(&mut self, argument: ExprId) -> Option<u32> {
        let value = self.constant_integer(argument, "the argument of an attribute")?;
        let number = u32::try_from(value).ok();
        if number.is_none() {
            self.error(
                self.ast.exprs[argument].span,
                format!("expected a number from 0 to {}, found {value}", u32::MAX),
            );
        }
        number
    }

    fn workgroup_size(&mut self, arguments: &[ExprId]) -> Option<ConstId> {
        let mut sizes = Vec::new();
        for &argument in arguments {
            let value = self.expression(argument);
            let size = self.convert(value, Ty::UINT);
            let is_wrong = self.b.as_integer(size).is_some_and(|size| size == 0 || size > i32::MAX.into());
            if !self.b.is_error(size) && (is_wrong || self.b.as_constant(size).is_none()) {
                self.error(value.span, "the size of a workgroup must be a positive constant");
            }
            sizes.push(size);
        }
        let ty = self.lower(Ty::vector(Base::Uint, 3));
        let size = self.b.construct(ty, &sizes);
        self.b.as_constant(size)
    }

    /// The format that an attribute names.
    pub(super) fn image_format(&mut self, known: Known) -> Option<ImageFormat> {
        let name = self.text(known.text).replace("r11fg11fb10f", "r11g11b10f");
        let position = FORMATS.split(' ').position(|format| format == name);
        if position.is_none() {
            self.error(known.span, format!("`{name}` is not an image format"))
                .suggest(nearest(&name, FORMATS.split(' ')));
        }
        ImageFormat::from_u32(position? as u32)
    }
}
