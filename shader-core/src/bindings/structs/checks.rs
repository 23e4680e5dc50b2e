//! The compile-time checks that the user's types have the shader's bytes.

use super::record::{Tail, UserStruct};
use super::rust_type::{Kind, Spelling};
use super::{Field, Record, Role};
use crate::bindings::names::user_alias;
use crate::bindings::text::{emit, quoted};

/// The checks of the user's types in a field of a generated struct.
pub(super) fn field_checks(record: &Record, field: &Field, records: &[Record], spelling: Spelling<'_>) -> Vec<String> {
    let mut checks = Vec::new();
    let subject = |suffix| quoted(&format!("{}.{}{suffix}", record.original(), field.original));
    field.ty.walk(&mut |ty| {
        let text = match &ty.kind {
            Kind::User(text) => text,
            &Kind::Record(id) => match &records[id].user {
                Some(user) => &user.text,
                None => return,
            },
            _ => return,
        };
        let (is_whole_field, alias, text) = (std::ptr::eq(ty, &field.ty), ty.spell(spelling), quoted(text));
        let sized = subject(if is_whole_field { "" } else { "[…]" });
        checks.push(format!(
            "__embed::__private::check_size({sized}, {}, {text}, ::core::mem::size_of::<{alias}>())",
            ty.size
        ));
        // The offsets of a made-up struct are ours, and it is packed to suit the user's types.
        if is_whole_field && !matches!(record.role, Role::MadeUp(_)) {
            let (offset, align) = (field.offset + record.base, format!("::core::mem::align_of::<{alias}>()"));
            checks.push(format!("__embed::__private::check_placement({sized}, {offset}, {text}, {align})"));
        }
    });
    checks
}

/// The checks that the user's struct has the shader's bytes.
pub(super) fn user_struct_checks(record: &Record, user: &UserStruct, spelling: Spelling<'_>) -> String {
    let (owner, rust, name) = (record.original(), quoted(&user.text), format!("__types::{}", user_alias(&user.text)));
    let mut out = "const _: () = {\n".to_owned();
    for field in record.fields.iter().filter(|_| !user.opaque) {
        let Field { name: member, offset, ty, .. } = field;
        let subject = quoted(&format!("{owner}.{}", field.original));
        let actual = format!("::core::mem::offset_of!({name}, {member})");
        emit!(out, "    __embed::__private::check_offset({subject}, {offset}, {rust}, {actual});");
        // A longer field may take in the gap after it, which the next offset bounds.
        let actual = format!("__embed::__private::field_size(|it: &{name}| &raw const it.{member})");
        let rust = quoted(&format!("{}::{member}", user.text));
        emit!(out, "    __embed::__private::check_room({subject}, {}, {rust}, {actual});", ty.size);
    }
    let actual = format!("__embed::__private::pod_size::<{name}>()");
    emit!(out, "    __embed::__private::check_size({}, {}, {rust}, {actual});", quoted(owner), record.size);
    if let Some(Tail { field, .. }) = &record.tail {
        let (subject, element) = (quoted(&format!("{owner}.{}[…]", field.original)), field.ty.spell(spelling));
        let actual = format!("::core::mem::size_of::<{element}>()");
        emit!(out, "    __embed::__private::check_size({subject}, {}, \"its element\", {actual});", field.ty.size);
    }
    out + "};"
}
