//! The input of `shader!`: options and modules.

use proc_macro::{Delimiter, Group, Ident, Punct, Spacing, TokenStream, TokenTree};
use shader_core::Stage;
use shader_core::embed::Setting;

use super::{Cursor, Level, Parser, Shader, outermost};
use crate::report::{Report, Result};

/// One call of `shader!`.
#[derive(Default)]
pub(crate) struct Call {
    pub(crate) options: Level,
    pub(crate) modules: Vec<Module>,
    /// The mistakes outside the modules, which spoil them all.
    pub(crate) errors: Vec<Report>,
}

impl Call {
    fn add(&mut self, module: Module) -> Result<()> {
        let is_certain = |module: &Module| module.attributes.iter().all(|it| it.condition().is_none());
        let name = module.name.to_string();
        if is_certain(&module) && self.modules.iter().any(|it| is_certain(it) && it.name.to_string() == name) {
            return Err(Report::new(module.name.span(), format!("there is already a module called `{name}`")));
        }
        self.modules.push(module);
        Ok(())
    }
}

pub(crate) struct Module {
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) visibility: TokenStream,
    pub(crate) name: Ident,
    pub(crate) shaders: Vec<Shader>,
    pub(crate) options: Level,
    pub(crate) errors: Vec<Report>,
}

/// The brackets of `#[…]`.
pub(crate) struct Attribute(Group);

impl Attribute {
    pub(crate) fn tokens(&self) -> TokenStream {
        [TokenTree::from(Punct::new('#', Spacing::Alone)), self.0.clone().into()].into_iter().collect()
    }

    /// The predicate under which its item exists, if it can remove the item.
    pub(crate) fn condition(&self) -> Option<String> {
        shader_core::bindings::attribute_condition(&self.tokens().to_string())
    }
}

impl Parser<'_> {
    pub(crate) fn call(&mut self, input: TokenStream) -> Call {
        let (mut cursor, mut call) = (outermost(input), Call::default());
        while !cursor.is_done() {
            let result = if at_module(&cursor) {
                self.module(&mut cursor).and_then(|module| call.add(module))
            } else {
                self.outer_option(&mut cursor, &mut call.options)
            };
            if let Err(error) = result {
                call.errors.push(error);
                while !cursor.at_separator() && !at_module(&cursor) {
                    cursor.bump();
                }
            }
            let _ = cursor.eat_punct(',') || cursor.eat_punct(';');
        }
        call
    }

    fn outer_option(&mut self, cursor: &mut Cursor, options: &mut Level) -> Result<()> {
        let name = cursor.ident("an option or a module")?;
        if Stage::from_name(&name.to_string()).is_some() {
            let error = Report::new(name.span(), format!("the stage `{name}` is outside of any module"));
            return Err(error.help(format!("write `mod my_pipeline {{ {name}: … }}`")));
        }
        if matches!(name.to_string().as_str(), "path" | "source" | "src") {
            let error = Report::new(name.span(), "this shader is outside of any module");
            return Err(
                error.help("write `mod my_pipeline { comp: \"shaders/blur.comp\" }`, with its stage as the key")
            );
        }
        self.option(name, cursor, options, &[])?;
        if cursor.at_separator() || cursor.at_punct(0, ';') || at_module(cursor) { Ok(()) } else { cursor.separator() }
    }

    fn module(&mut self, cursor: &mut Cursor) -> Result<Module> {
        let mut attributes = parse_attributes(cursor)?;
        let mut visibility = TokenStream::new();
        if cursor.at_word("pub") {
            visibility.extend(cursor.bump());
            visibility.extend(cursor.group(Delimiter::Parenthesis, "").ok().map(TokenTree::from));
        }
        if !cursor.eat_word("mod") {
            return Err(cursor.expected("`mod`"));
        }
        if ["_", "self", "Self", "super", "crate", "$crate"].iter().any(|word| cursor.at_word(word)) {
            return Err(cursor.expected("the name of the module"));
        }
        let name = cursor.ident("the name of the module")?;
        let mut body = Cursor::inside(&cursor.group(Delimiter::Brace, "the module's shaders in `{ }`")?);
        attributes.extend(parse_attributes(&mut body)?);

        let mut module =
            Module { attributes, visibility, name, shaders: Vec::new(), options: Level::default(), errors: Vec::new() };
        let mut errors = Vec::new();
        body.each(&mut errors, |cursor, errors| self.member(cursor, &mut module, errors));
        if module.shaders.is_empty() && errors.is_empty() {
            let error = Report::new(module.name.span(), format!("the module `{}` has no shader", module.name));
            errors.push(error.help("give it one for some stage, as in `comp: \"shaders/blur.comp\"`"));
        }
        Ok(Module { errors, ..module })
    }

    /// A stage with its shader, or an option.
    fn member(&mut self, cursor: &mut Cursor, module: &mut Module, errors: &mut Vec<Report>) -> Result<()> {
        let key = cursor.ident("a stage or an option")?;
        let Some(stage) = Stage::all().find(|stage| stage.key() == key.to_string()) else {
            return self.module_option(key, cursor, module);
        };
        let name = if cursor.eat_word("as") { Some(cursor.ident("a name for the shader")?) } else { None };
        cursor.punct(':')?;
        let Some(mut shader) = self.shader(cursor, errors)? else { return Ok(()) };

        let mut settings = shader.options.settings.iter().zip(&shader.options.places);
        if let Some((_, &place)) =
            settings.find(|(it, _)| it.name == "stage" && Stage::from_name(&it.value) != Some(stage))
        {
            return Err(
                Report::new(place, format!("this is another stage than the key `{key}`")).help("remove `stage`")
            );
        }
        shader.options.add(Setting::new("stage", "", stage.key()), key.span().into())?;
        let span = name.as_ref().unwrap_or(&key).span();
        (shader.stage, shader.name) = (Some(stage), name);
        if module.shaders.iter().any(|earlier| earlier.constant() == shader.constant()) {
            let error = Report::new(span, format!("the module already has a shader called `{}`", shader.constant()));
            return Err(error.help(format!("give this one a name of its own: `{key} as OTHER: …`")));
        }
        module.shaders.push(shader);
        Ok(())
    }

    fn module_option(&mut self, key: Ident, cursor: &mut Cursor, module: &mut Module) -> Result<()> {
        let text = key.to_string();
        if let Some(stage) = Stage::from_name(&text) {
            return Err(Report::new(key.span(), format!("the key for this stage is `{}`, not `{key}`", stage.key())));
        }
        if matches!(text.as_str(), "path" | "source") {
            let error = Report::new(key.span(), format!("`{key}` belongs to a shader, not to its module"));
            return Err(error.help(format!("put it under a stage: `comp: {{ {key}: … }}`")));
        }
        let stages: Vec<_> = Stage::all().map(Stage::key).collect();
        self.option(key, cursor, &mut module.options, &stages)
    }
}

impl Shader {
    /// The name of its constant in a module.
    pub(crate) fn constant(&self) -> String {
        self.name.as_ref().map_or_else(|| self.stage.map_or("", Stage::key).to_uppercase(), Ident::to_string)
    }
}

fn at_module(cursor: &Cursor) -> bool {
    cursor.at_punct(0, '#') || cursor.at_word("pub") || cursor.at_word("mod")
}

/// Outer and inner attributes alike.
fn parse_attributes(cursor: &mut Cursor) -> Result<Vec<Attribute>> {
    let mut attributes = Vec::new();
    while cursor.eat_punct('#') {
        cursor.eat_punct('!');
        attributes.push(Attribute(cursor.group(Delimiter::Bracket, "an attribute in `[ ]`")?));
    }
    Ok(attributes)
}
