//! One Rust struct, before it has its name in the module.

use super::RustType;
use super::rust_type::alignment_of;
use crate::bindings::OptionName;
use crate::bindings::embedded::Embedded;
use crate::bindings::entries::Entries;
use crate::bindings::names::{Scope, camel_case, identifier, screaming_case, snake_case, user_alias};
use crate::reflect::{Declaration, Layout};

pub(in crate::bindings) type RecordId = usize;

/// A struct to generate, or one that the user supplies.
#[derive(Clone)]
pub(in crate::bindings) struct Record {
    /// The name of the type, without `r#`. The module shows it under this name unless two clash.
    pub(super) name: String,
    /// What options may call it, the most specific first. The last is the shader's name.
    pub(super) keys: Vec<String>,
    pub(super) role: Role,
    /// What may tell it from another of its name.
    pub(super) shader_suffix: String,
    pub(super) layout: Option<Layout>,
    /// The comment and the declaration.
    pub(in crate::bindings) declaration: Declaration,
    /// In the order of `new`.
    pub(in crate::bindings) fields: Vec<Field>,
    /// The offset in the shader's block at which the struct starts.
    pub(super) base: u64,
    pub(in crate::bindings) size: u64,
    pub(super) tail: Option<Tail>,
    pub(super) user: Option<UserStruct>,
    /// More items of its `impl`, which are part of its identity.
    pub(in crate::bindings) items: String,
    /// The value of `Default`, if it is not all zeros.
    pub(in crate::bindings) default: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::bindings) enum Role {
    /// A struct within a block.
    Member,
    /// The same where the next member lies in its tail padding.
    Trimmed,
    /// The same in an array whose stride is not the struct's usual size.
    Strided,
    /// A whole buffer, or its header.
    Block,
    Push,
    /// Not a struct of the shader; it takes this suffix if one has its name.
    MadeUp(&'static str),
}

#[derive(Clone)]
pub(in crate::bindings) struct Field {
    /// An identifier.
    pub(in crate::bindings) name: String,
    /// Its name in the shader.
    pub(in crate::bindings) original: String,
    /// From the start of the Rust struct.
    pub(in crate::bindings) offset: u64,
    pub(in crate::bindings) ty: RustType,
    pub(in crate::bindings) declaration: Declaration,
}

/// The array after a header.
#[derive(Clone)]
pub(super) struct Tail {
    /// Of the type of one element.
    pub(super) field: Field,
    /// Its length by the defaults of the specialization constants; `None` for a runtime array.
    pub(super) default_length: Option<u32>,
}

/// The user's type for a whole struct.
#[derive(Clone)]
pub(super) struct UserStruct {
    pub(super) text: String,
    /// Whether its fields cannot be named.
    pub(super) opaque: bool,
}

impl Record {
    /// An empty struct that the shader, or the generator, calls `original`.
    pub(in crate::bindings) fn new(
        original: &str,
        role: Role,
        layout: Option<Layout>,
        shader: &Embedded<'_>,
        entries: &mut Entries<'_>,
    ) -> Self {
        let (name, shader_suffix) = (camel_case(original), shader.type_suffix());
        let suffixes = [role.suffix(), layout_suffix(layout), &shader_suffix];
        let mut keys: Vec<_> = suffixes.iter().filter(|it| !it.is_empty()).map(|it| format!("{name}{it}")).collect();
        keys.extend([name.clone(), original.to_owned()]);
        let renamed = entries.renamed_struct(&keys);
        keys.splice(..0, renamed.clone());
        Self {
            name: renamed.unwrap_or(if name.is_empty() { "Unnamed".to_owned() } else { name }),
            keys,
            role,
            shader_suffix,
            layout,
            declaration: Declaration::default(),
            fields: Vec::new(),
            base: 0,
            size: 0,
            tail: None,
            user: None,
            items: String::new(),
            default: None,
        }
    }

    /// The path of its Rust type, given its [key](super::identity::keys).
    pub(super) fn path(&self, key: &str) -> String {
        match &self.user {
            Some(user) => format!("__types::{}", user_alias(&user.text)),
            None => format!("__types::{key}::{}", identifier(&self.name)),
        }
    }

    /// Its name in the shader.
    pub(super) fn original(&self) -> &str {
        self.keys.last().unwrap_or(&self.name)
    }

    /// What options may call the field that the shader calls `original`.
    pub(super) fn field_keys(&self, original: &str, list: OptionName, entries: &Entries<'_>) -> Vec<String> {
        if entries.is_empty(list) {
            return Vec::new();
        }
        let names = [snake_case(original), original.to_owned()];
        self.keys.iter().flat_map(|key| names.iter().map(move |name| format!("{key}.{name}"))).collect()
    }

    /// The identifiers of fields. Of `fooBar` and `foo_bar`, the one that needs no change keeps the name.
    pub(in crate::bindings) fn name_fields(&self, originals: &[&str], entries: &mut Entries<'_>) -> Vec<String> {
        let mut wanted = Vec::with_capacity(originals.len());
        for (at, &original) in originals.iter().enumerate() {
            let mut renamed = entries.renamed(&self.field_keys(original, OptionName::Rename, entries));
            if renamed.is_none() && matches!(self.role, Role::MadeUp(_)) {
                // These fields stand for inputs and constants, which have names of their own.
                renamed = entries
                    .renamed(&[screaming_case(original).as_str(), &snake_case(original), original])
                    .map(|name| snake_case(&name));
            }
            wanted.push(match (renamed, snake_case(original)) {
                (Some(renamed), _) => (0, at, renamed),
                (None, name) if name.is_empty() => (2, at, format!("member{at}")),
                (None, name) => (1 + u8::from(name != original), at, name),
            });
        }
        wanted.sort_unstable();
        let (mut scope, mut names) = (Scope::default(), vec![String::new(); originals.len()]);
        for (_, at, name) in wanted {
            names[at] = scope.claim(&name);
        }
        names
    }

    /// The alignment that its fields ask for.
    pub(super) fn natural_align(&self) -> u64 {
        self.fields.iter().map(|field| field.ty.align).max().unwrap_or(1)
    }

    /// The largest alignment that leaves each field at its offset and the size as it is.
    pub(super) fn align(&self) -> u64 {
        let misplaced = self.fields.iter().filter(|field| !field.offset.is_multiple_of(field.ty.align));
        misplaced.fold(alignment_of(self.size, self.natural_align()), |most, field| alignment_of(field.offset, most))
    }

    pub(super) fn fields_by_offset(&self) -> Vec<&Field> {
        let mut fields: Vec<_> = self.fields.iter().collect();
        fields.sort_by_key(|field| (field.offset, field.ty.size));
        fields
    }

    /// The type of each field and of the tail.
    pub(super) fn all_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().chain(self.tail.as_ref().map(|tail| &tail.field))
    }
}

impl Role {
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Trimmed => "Trimmed",
            Self::Strided => "Strided",
            Self::Push => "Push",
            Self::Block => "Block",
            Self::Member | Self::MadeUp(_) => "",
        }
    }
}

pub(super) fn layout_suffix(layout: Option<Layout>) -> &'static str {
    match layout {
        Some(Layout::Std140 | Layout::RelaxedStd140) => "Std140",
        Some(Layout::Std430 | Layout::RelaxedStd430) => "Std430",
        Some(Layout::Scalar) => "Scalar",
        Some(Layout::DxConstant) => "Constant",
        Some(Layout::DxStructured) => "Structured",
        Some(Layout::Explicit) | None => "",
    }
}
