//! The integer expressions of `#if` and `#line`, evaluated in 64 bits as C++ does, with stacks for recursion.

use super::predefined::Predefined;
use super::preprocessor::Preprocessor;
use super::token::{Token, TokenKind};

#[derive(Clone, Copy)]
struct Value {
    bits: i64,
    is_unsigned: bool,
    /// A `/` or `%` by zero, or in GLSL ES an unknown name. It is an error only if the value turns out to matter.
    fault: Option<Token>,
}

impl Value {
    fn signed(bits: i64) -> Self {
        Self { bits, is_unsigned: false, fault: None }
    }
}

/// What waits for its right operand.
#[derive(Clone, Copy)]
enum Pending {
    Parenthesis,
    Unary(TokenKind),
    Binary(Value, Token),
    /// The condition before `?`.
    Question(Value),
    /// That condition, and the value before `:`.
    Colon(Value, Value),
}

/// How tightly a binary operator binds; zero for any other token.
fn precedence(kind: TokenKind) -> u8 {
    use TokenKind::*;
    match kind {
        Star | Slash | Percent => 11,
        Plus | Minus => 10,
        ShiftLeft | ShiftRight => 9,
        Less | Greater | LessEqual | GreaterEqual => 8,
        EqualEqual | BangEqual => 7,
        And => 6,
        Caret => 5,
        Or => 4,
        AndAnd => 3,
        OrOr => 2,
        Question => 1,
        _ => 0,
    }
}

impl Preprocessor<'_, '_> {
    /// The value of the expression that starts at `at`, which moves past it. `tokens` end in [`TokenKind::End`].
    pub(super) fn evaluate(&mut self, tokens: &[Token], at: &mut usize) -> Option<i64> {
        if self.expander.is_stopped() {
            return None;
        }
        let mut pending = Vec::new();
        loop {
            let mut value = self.operand(tokens, at, &mut pending)?;
            loop {
                let token = tokens[*at];
                let binds = precedence(token.kind);
                value = reduce(&mut pending, value, binds);
                match (token.kind, pending.last().copied()) {
                    (TokenKind::CloseParen, Some(Pending::Parenthesis)) => {
                        pending.pop();
                        *at += 1;
                        continue;
                    }
                    (TokenKind::Colon, Some(Pending::Question(condition))) => {
                        pending.pop();
                        pending.push(Pending::Colon(condition, value));
                    }
                    (TokenKind::Question, _) if self.is_hlsl => pending.push(Pending::Question(value)),
                    (TokenKind::Question, _) => {
                        self.error(token.span, "GLSL's preprocessor has no `?:` operator");
                        return None;
                    }
                    _ if binds > 0 => pending.push(Pending::Binary(value, token)),
                    (_, None) => return self.checked(value),
                    (_, Some(open)) => {
                        self.expected(if let Pending::Parenthesis = open { "`)`" } else { "`:`" }, tokens, *at);
                        return None;
                    }
                }
                *at += 1;
                break;
            }
        }
    }

    fn checked(&mut self, value: Value) -> Option<i64> {
        match value.fault {
            None => return Some(value.bits),
            Some(name @ Token { kind: TokenKind::Name, .. }) => {
                let text = self.spell(&[name]);
                self.error(name.span, format!("`{text}` is not defined, and GLSL ES does not take it for 0"))
                    .help(format!("test it with `defined({text})` first"));
            }
            Some(operator) => _ = self.error(operator.span, "division by zero in a preprocessor expression"),
        }
        None
    }

    /// Reads prefixes onto `pending`, and then a number or what stands for one.
    fn operand(&mut self, tokens: &[Token], at: &mut usize, pending: &mut Vec<Pending>) -> Option<Value> {
        use TokenKind::*;
        loop {
            let token = tokens[*at];
            *at += 1;
            let value = match token.kind {
                OpenParen => {
                    pending.push(Pending::Parenthesis);
                    continue;
                }
                Plus | Minus | Tilde | Bang => {
                    pending.push(Pending::Unary(token.kind));
                    continue;
                }
                Name => return self.name_operand(token, tokens, at),
                Number => integer(self.session.names.text(token.text)),
                Character if self.is_hlsl => match *self.session.names.bytes(token.text) {
                    [byte] => Some(Value::signed(byte.into())),
                    _ => None,
                },
                _ => None,
            };
            if value.is_none() {
                self.expected("an integer", tokens, *at - 1);
            }
            return value;
        }
    }

    fn name_operand(&mut self, name: Token, tokens: &[Token], at: &mut usize) -> Option<Value> {
        let is_called = matches!(tokens[*at].kind, TokenKind::OpenParen);
        if let b"defined" = self.name_of(name) {
            *at += usize::from(is_called);
            let operand = self.take_name(tokens, at)?;
            if is_called {
                self.take_close(tokens, at)?;
            }
            return Some(Value::signed(self.is_defined(operand).into()));
        }
        if !is_called {
            let is_true = self.is_hlsl && self.name_of(name) == b"true";
            let fault = (!self.is_hlsl && self.version.0.es).then_some(name);
            return Some(Value { fault, ..Value::signed(is_true.into()) });
        }
        *at += 1;
        let answer = match self.predefined(name) {
            Some(Predefined::HasInclude) => {
                let request = self.header_name(tokens, at)?;
                self.has_include(&request)
            }
            Some(Predefined::HasFeature) => {
                let feature = self.take_name(tokens, at)?;
                self.has_feature(feature)
            }
            _ => {
                self.error(name.span, format!("`{}` is not a macro that takes arguments", self.spell(&[name])));
                return None;
            }
        };
        self.take_close(tokens, at)?;
        Some(Value::signed(answer.into()))
    }

    fn take_name(&mut self, tokens: &[Token], at: &mut usize) -> Option<Token> {
        self.take(TokenKind::Name, "a name", tokens, at)
    }

    fn take_close(&mut self, tokens: &[Token], at: &mut usize) -> Option<Token> {
        self.take(TokenKind::CloseParen, "`)`", tokens, at)
    }

    fn take(&mut self, kind: TokenKind, what: &str, tokens: &[Token], at: &mut usize) -> Option<Token> {
        if tokens[*at].kind != kind {
            self.expected(what, tokens, *at);
            return None;
        }
        *at += 1;
        Some(tokens[*at - 1])
    }
}

fn integer(text: &str) -> Option<Value> {
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
    let (rest, radix) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&digits[2..], 16),
        [b'0', b'b' | b'B', ..] => (&digits[2..], 2),
        [b'0', ..] => (digits, 8),
        _ => (digits, 10),
    };
    let bits = u64::from_str_radix(rest, radix).ok()? as i64;
    Some(Value { bits, is_unsigned: bits < 0 || text[digits.len()..].contains(['u', 'U']), fault: None })
}

/// Applies to `value` the waiting operators that go before one that `binds` so tightly.
fn reduce(pending: &mut Vec<Pending>, mut value: Value, binds: u8) -> Value {
    loop {
        value = match pending.last() {
            Some(&Pending::Unary(kind)) => unary(kind, value),
            Some(&Pending::Binary(left, token)) if precedence(token.kind) >= binds => binary(left, token, value),
            Some(&Pending::Colon(condition, first)) if binds == 0 => {
                let chosen = if condition.bits != 0 { first } else { value };
                let is_unsigned = first.is_unsigned || value.is_unsigned;
                Value { bits: chosen.bits, is_unsigned, fault: condition.fault.or(chosen.fault) }
            }
            _ => return value,
        };
        pending.pop();
    }
}

fn unary(kind: TokenKind, value: Value) -> Value {
    match kind {
        TokenKind::Minus => Value { bits: value.bits.wrapping_neg(), ..value },
        TokenKind::Tilde => Value { bits: !value.bits, ..value },
        TokenKind::Bang => Value { bits: (value.bits == 0).into(), is_unsigned: false, ..value },
        _ => value,
    }
}

fn binary(left: Value, operator: Token, right: Value) -> Value {
    use TokenKind::*;
    let is_unsigned = left.is_unsigned || (right.is_unsigned && !matches!(operator.kind, ShiftLeft | ShiftRight));
    // Wide enough for both kinds of operand.
    let widen = |value: Value| if is_unsigned { i128::from(value.bits as u64) } else { i128::from(value.bits) };
    let (a, b) = (widen(left), widen(right));
    let fault = left.fault.or(right.fault);
    let number = |wide: i128| Value { bits: wide as i64, is_unsigned, fault };
    let truth = |holds: bool| Value { bits: holds.into(), is_unsigned: false, fault };
    match operator.kind {
        AndAnd if a == 0 => Value { fault: left.fault, ..truth(false) },
        OrOr if a != 0 => Value { fault: left.fault, ..truth(true) },
        AndAnd | OrOr => truth(b != 0),
        Slash | Percent if b == 0 => Value { fault: fault.or(Some(operator)), ..number(0) },
        Slash => number(a / b),
        Percent => number(a % b),
        Star => number(a.wrapping_mul(b)),
        Plus => number(a + b),
        Minus => number(a - b),
        ShiftLeft => number(a << b.clamp(0, 64)),
        ShiftRight => number(a >> b.clamp(0, 64)),
        Less => truth(a < b),
        Greater => truth(a > b),
        LessEqual => truth(a <= b),
        GreaterEqual => truth(a >= b),
        EqualEqual => truth(a == b),
        BangEqual => truth(a != b),
        And => number(a & b),
        Caret => number(a ^ b),
        _ => number(a | b),
    }
}
