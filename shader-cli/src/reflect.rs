//! Interfaces as JSON. `docs/command-line.md` describes the format.

use std::path::Path;

use shader_core::reflect::{
    Block, Constant, EntryPoint, Interface, Length, Member, Resource, Scalar, SpecConstant, Struct, Type, Varying,
};

use crate::float::Float;
use crate::json::{Json, object};

/// It goes up when a key is removed or changes its meaning, and not when one is added.
const FORMAT_VERSION: u32 = 1;

pub(crate) fn document(shaders: Vec<Json>) -> String {
    object! { "version": FORMAT_VERSION, "shaders": Json::List(shaders) }.to_document()
}

pub(crate) fn shader(path: &Path, interface: &Interface) -> Json {
    object! {
        "path": &*path.to_string_lossy(),
        "entry_points": Json::list(&interface.entry_points, entry_point),
        "resources": Json::list(&interface.resources, resource),
        "push_constants": Json::list(&interface.push_constants, block),
        "shader_records": Json::list(&interface.shader_records, block),
        "spec_constants": Json::list(&interface.spec_constants, spec_constant),
        "constants": Json::list(&interface.constants, constant),
        "structs": Json::list(&interface.structs, structure),
        "capabilities": Json::list(&interface.capabilities, Json::from),
        "extensions": Json::list(&interface.extensions, Json::from),
    }
}

fn entry_point(entry: &EntryPoint) -> Json {
    object! {
        "name": &entry.name,
        "stage": entry.stage.key(),
        "workgroup_size": entry.workgroup_size.map(|axes| Json::list(&axes, |axis| axis.size.into())),
        "workgroup_size_ids": entry.workgroup_size.map(|axes| Json::list(&axes, |axis| axis.spec_id.into())),
        "inputs": Json::list(&entry.inputs, varying),
        "outputs": Json::list(&entry.outputs, varying),
    }
}

fn varying(varying: &Varying) -> Json {
    object! {
        "name": &varying.name,
        "location": varying.location,
        "component": varying.component,
        "index": varying.index,
        "type": ty(&varying.ty),
        "used": varying.used,
    }
}

fn resource(resource: &Resource) -> Json {
    object! {
        "name": &resource.name,
        "set": resource.set,
        "binding": resource.binding,
        "kind": &snake_case(resource.kind),
        "count": count(resource.count),
        "specialized": matches!(resource.count, Length::Specialized(_)),
        "struct": resource.block,
        "used": resource.used,
    }
}

fn block(block: &Block) -> Json {
    object! { "name": &block.name, "struct": block.block, "used": block.used }
}

fn spec_constant(constant: &SpecConstant) -> Json {
    object! {
        "name": &constant.name,
        "id": constant.id,
        "scalar": scalar_name(constant.scalar),
        "default": value(constant.scalar, constant.default),
    }
}

fn constant(constant: &Constant) -> Json {
    let mut innermost = &constant.ty;
    while let Type::Array { element, .. } = innermost {
        innermost = element;
    }
    let values = match *innermost {
        Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix { scalar, .. } => {
            Json::list(&constant.scalars, |&bits| value(scalar, bits))
        }
        _ => Json::Null,
    };
    object! { "name": &constant.name, "type": ty(&constant.ty), "values": values }
}

fn structure(structure: &Struct) -> Json {
    let member = |member: &Member| object! { "name": &member.name, "offset": member.offset, "type": ty(&member.ty) };
    object! {
        "name": &structure.name,
        "layout": &snake_case(structure.layout),
        "size": structure.size,
        "members": Json::list(&structure.members, member),
    }
}

fn ty(of: &Type) -> Json {
    match *of {
        Type::Scalar(scalar) => object! { "kind": "scalar", "scalar": scalar_name(scalar) },
        Type::Vector(scalar, length) => object! { "kind": "vector", "scalar": scalar_name(scalar), "length": length },
        Type::Matrix { scalar, columns, rows, stride, row_major, .. } => object! {
            "kind": "matrix",
            "scalar": scalar_name(scalar),
            "columns": columns,
            "rows": rows,
            "stride": stride,
            "row_major": row_major,
        },
        Type::Array { ref element, length, stride, .. } => object! {
            "kind": "array",
            "element": ty(element),
            "length": count(length),
            "specialized": matches!(length, Length::Specialized(_)),
            "stride": stride,
        },
        Type::Struct(position) => object! { "kind": "struct", "struct": position },
        Type::Reference(position) => object! { "kind": "reference", "struct": position },
        _ => object! { "kind": "unknown" },
    }
}

fn count(length: Length) -> Option<u32> {
    if let Length::Fixed(count) | Length::Specialized(count) = length { Some(count) } else { None }
}

fn scalar_name(scalar: Scalar) -> Json {
    Json::Text(format!("{scalar:?}").to_lowercase())
}

/// The name of an enum's variant, as in `uniform_buffer`.
fn snake_case(variant: impl std::fmt::Debug) -> String {
    let mut name = String::new();
    for character in format!("{variant:?}").chars() {
        if character.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(character.to_ascii_lowercase());
    }
    name
}

fn value(scalar: Scalar, bits: u64) -> Json {
    match (scalar, Float::new(scalar, bits)) {
        (_, Some(float)) if float.is_finite() => Json::Literal(float.decimal()),
        // JSON has no numbers for infinities and NaN.
        (_, Some(float)) => Json::Text(float.decimal()),
        (Scalar::Bool, _) => (bits != 0).into(),
        (Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64, _) => {
            let unused = 64 - 8 * scalar.size();
            ((bits << unused) as i64 >> unused).into()
        }
        _ => bits.into(),
    }
}
