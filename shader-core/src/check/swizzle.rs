//! Reading the letters of a vector's swizzle.

use crate::Language;
use crate::tree::Swizzle;

/// The components that `letters` name in a vector of `size`, or why they name none.
pub(crate) fn parse_swizzle(letters: &[u8], size: u8, language: Language) -> Result<Swizzle, &'static str> {
    if letters.len() > 4 {
        return Err("a swizzle has at most four letters");
    }
    let is_glsl = matches!(language, Language::Glsl);
    let (mut swizzle, mut sets) = (Swizzle { len: 0, components: [0; 4] }, 0u8);
    while (swizzle.len as usize) < letters.len() {
        let (set, component) = match letters[swizzle.len as usize] {
            letter @ b'x'..=b'z' => (1, letter - b'x'),
            b'w' => (1, 3),
            b'r' => (2, 0),
            b'g' => (2, 1),
            b'b' => (2, 2),
            b'a' => (2, 3),
            _ if !is_glsl => return Err("components are called `xyzw` or `rgba`"),
            letter @ (b's' | b't') => (4, letter - b's'),
            letter @ (b'p' | b'q') => (4, letter - b'p' + 2),
            _ => return Err("components are called `xyzw`, `rgba` or `stpq`"),
        };
        sets |= set;
        if sets != set {
            return Err(if is_glsl {
                "a swizzle cannot mix `xyzw`, `rgba` and `stpq`"
            } else {
                "a swizzle cannot mix `xyzw` and `rgba`"
            });
        } else if component >= size {
            return Err(
                ["it has only `x`", "it has only `x` and `y`", "it has only `x`, `y` and `z`"][size as usize - 1]
            );
        }
        swizzle.components[swizzle.len as usize] = component;
        swizzle.len += 1;
    }
    Ok(swizzle)
}
