//! Finding the end of a preprocessor directive among tokens, which have no line ends.

use super::lexeme::{Kind, Lexeme};

/// Words that start a declaration or a statement, and so hardly ever the replacement of a macro.
const STARTERS: [&str; 24] = [
    "buffer",
    "cbuffer",
    "const",
    "enum",
    "for",
    "groupshared",
    "if",
    "in",
    "layout",
    "namespace",
    "out",
    "precision",
    "return",
    "shared",
    "static",
    "struct",
    "switch",
    "taskPayloadSharedEXT",
    "template",
    "typedef",
    "uniform",
    "using",
    "void",
    "while",
];

/// What follows the `[` of a common attribute, which must not be taken for a subscript.
const ATTRIBUTES: [&str; 7] = ["[", "branch", "flatten", "loop", "numthreads", "shader", "unroll"];

/// How many tokens a directive has.
pub(super) struct Extent {
    pub(super) length: usize,
    /// Whether another length would have made sense too.
    pub(super) is_guess: bool,
}

/// The extent of the directive whose `#` starts `tokens`.
pub(super) fn extent(tokens: &[Lexeme]) -> Extent {
    if let Some(length) = length_of_line(tokens) {
        return Extent { length, is_guess: false };
    }
    let (length, is_guess) = match text(tokens, 1) {
        "version" => (3 + usize::from(matches!(text(tokens, 3), "core" | "es" | "compatibility")), false),
        "extension" => (5, false),
        "ifdef" | "ifndef" | "undef" => (3, false),
        "include" if text(tokens, 2) == "<" => (after(tokens, ">"), false),
        "include" => (3, false),
        "line" => (3 + usize::from(tokens.get(3).is_some_and(|token| token.kind == Kind::Literal)), false),
        "if" | "elif" => (end_of_expression(tokens, 2), true),
        "define" => (end_of_define(tokens), true),
        "pragma" => (end_of_expression(tokens, 2 + usize::from(text(tokens, 2) == "STDGL")), true),
        // These make sense only as the last line before `#else` or `#endif`.
        "error" | "warning" => (after(&tokens[1..], "#"), true),
        _ => (2, false),
    };
    Extent { length: length.min(tokens.len()), is_guess }
}

/// Whether the `(` at `open`, after the name in a `#define`, starts parameters rather than the replacement.
pub(super) fn has_parameters(tokens: &[Lexeme], open: usize) -> bool {
    if text(tokens, open) != "(" {
        return false;
    }
    tokens[open - 1].touches(&tokens[open]).unwrap_or_else(|| {
        let end = end_of_group(tokens, open);
        let only_names =
            tokens[open + 1..end].iter().all(|token| token.kind == Kind::Word || ",.)".contains(&token.text));
        only_names && !starts_line(tokens, end)
    })
}

fn text(tokens: &[Lexeme], index: usize) -> &str {
    tokens.get(index).map_or("", |token| &token.text)
}

/// The index after the first `mark`, or the end.
fn after(tokens: &[Lexeme], mark: &str) -> usize {
    tokens.iter().position(|token| token.text == mark).unwrap_or(tokens.len()) + 1
}

/// How many tokens are on the line of the first, if their positions tell.
fn length_of_line(tokens: &[Lexeme]) -> Option<usize> {
    let hash = tokens[0].position?;
    for (index, token) in tokens.iter().enumerate().skip(1) {
        let position = token.position.filter(|position| position.is_substituted == hash.is_substituted)?;
        if position.line != hash.line {
            return Some(index);
        }
    }
    Some(tokens.len())
}

fn end_of_define(tokens: &[Lexeme]) -> usize {
    if has_parameters(tokens, 3) {
        end_of_expression(tokens, end_of_group(tokens, 3))
    } else if starts_line(tokens, 3) {
        3
    } else {
        end_of_expression(tokens, 3)
    }
}

/// Whether the token at `index` looks like the first of a line: a directive, an attribute or a declaration.
fn starts_line(tokens: &[Lexeme], index: usize) -> bool {
    let is_name = |index| tokens.get(index).is_some_and(|token: &Lexeme| token.kind == Kind::Word);
    let is_starter = |index| STARTERS.contains(&text(tokens, index));
    let declares = is_name(index)
        && is_name(index + 1)
        && !is_starter(index + 1)
        && matches!(text(tokens, index + 2), "(" | "=" | ";" | "[" | "," | ":");
    matches!(text(tokens, index), "" | "#" | "[" | "}") || is_starter(index) || declares
}

/// The index after the operands and operators from `index` on: two operands in a row lie on different lines.
fn end_of_expression(tokens: &[Lexeme], mut index: usize) -> usize {
    let mut after_operand = false;
    while let Some(token) = tokens.get(index) {
        let is_attribute = token.text == "[" && ATTRIBUTES.contains(&text(tokens, index + 1));
        let is_second_operand = after_operand && token.is_operand();
        if is_second_operand || token.kind == Kind::Close || token.text == "#" || is_attribute {
            break;
        }
        index = if token.kind == Kind::Open { end_of_group(tokens, index) } else { index + 1 };
        after_operand = token.text == ";" || !(token.is_punctuation() || token.text == "defined");
    }
    index
}

/// The index after the delimiter that closes the one at `open`.
fn end_of_group(tokens: &[Lexeme], open: usize) -> usize {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().skip(open) {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close if depth == 1 => return index + 1,
            Kind::Close => depth -= 1,
            _ => {}
        }
    }
    tokens.len()
}
