//! Finding the uses of macros and their arguments, and scanning what they give for more.
//!
//! Tokens wait on a stack of contexts, and the top one is scanned into the output. An argument is expanded as one
//! more context, whose output is then taken back, so nested calls need no recursion.

use super::macros::MacroId;
use super::predefined::Predefined;
use super::preprocessor::Preprocessor;
use super::token::{PAINTED, Token, TokenKind};
use crate::limits;
use crate::source::Span;

/// What the tokens being expanded are for.
#[derive(Clone, Copy, Default)]
pub(super) enum Mode {
    #[default]
    Text,
    /// A directive other than a condition.
    Line,
    /// `#if` or `#elif`, where `defined` and `__has_include` shield their operands.
    Condition,
}

#[derive(Clone, Copy)]
enum Origin {
    /// A file: a call's arguments go on after the next directive.
    Text,
    /// A directive, which no call can leave.
    Line,
    /// An argument of the innermost [`Call`], which no call can leave either.
    Argument,
    /// A macro's replacement: a call goes on in the context below.
    Macro(MacroId),
}

/// Tokens that wait to be scanned. They end where those of the next context start.
#[derive(Clone, Copy)]
struct Context {
    origin: Origin,
    start: usize,
    next: usize,
}

/// From one position up to another in [`Expander::argument_tokens`].
type Tokens = (usize, usize);

#[derive(Clone, Copy)]
pub(super) struct Argument {
    pub(super) raw: Tokens,
    pub(super) expanded: Tokens,
}

/// A use of a macro.
#[derive(Clone, Copy)]
pub(super) struct Call {
    /// `None` for `_Pragma`.
    pub(super) definition: Option<MacroId>,
    pub(super) name: Token,
    /// The name and the arguments.
    pub(super) span: Span,
    /// Where its own start in [`Expander::arguments`].
    pub(super) first_argument: usize,
    first_token: usize,
    /// The argument that is being expanded, and where the output for that starts.
    next_argument: usize,
    output_start: usize,
}

#[derive(Default)]
pub(super) struct Expander {
    contexts: Vec<Context>,
    /// The tokens of the contexts.
    pub(super) waiting: Vec<Token>,
    /// The calls whose arguments are being expanded.
    calls: Vec<Call>,
    pub(super) arguments: Vec<Argument>,
    pub(super) argument_tokens: Vec<Token>,
    mode: Mode,
    work: usize,
    is_stopped: bool,
}

impl Expander {
    pub(super) fn stop(&mut self) {
        self.is_stopped = true;
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Makes the waiting tokens from `start` on a context.
    #[inline]
    fn enter(&mut self, origin: Origin, start: usize) {
        self.contexts.push(Context { origin, start, next: start });
    }

    /// Whether what is output now is final.
    fn is_at_top_level(&self) -> bool {
        self.calls.is_empty() && matches!(self.mode, Mode::Text)
    }
}

impl Preprocessor<'_, '_> {
    /// Expands the output from position `first` on, which is text as the file has it.
    pub(super) fn expand_text(&mut self, first: usize) {
        let first = self.macros.next_candidate(&self.out, first);
        if first < self.out.len() {
            self.wait_for_scan(first);
            self.scan();
        }
    }

    fn wait_for_scan(&mut self, first: usize) {
        self.expander.enter(Origin::Text, self.expander.waiting.len());
        // What macros give comes on top, and growing for that would copy all the text again.
        self.expander.waiting.reserve(self.out.len() - first + 128);
        self.expander.waiting.extend_from_slice(&self.out[first..]);
        self.out.truncate(first);
    }

    /// The expansion of `tokens`, and then an end token that points at the end of `line`.
    pub(super) fn expand_line(&mut self, tokens: &[Token], line: Span, mode: Mode) -> Vec<Token> {
        let (first, outer_mode) = (self.out.len(), std::mem::replace(&mut self.expander.mode, mode));
        self.expander.enter(Origin::Line, self.expander.waiting.len());
        self.expander.waiting.extend_from_slice(tokens);
        self.scan();
        self.expander.mode = outer_mode;
        self.out.push(Token::end(Span { start: line.end, end: line.end }));
        let expanded = self.out[first..].to_vec();
        self.out.truncate(first);
        expanded
    }

    /// Outputs the top context and all that it expands to.
    fn scan(&mut self) {
        let floor = self.expander.contexts.len();
        while self.expander.contexts.len() >= floor && !self.expander.is_stopped {
            let [.., context] = self.expander.contexts.as_mut_slice() else { return };
            let waiting = self.expander.waiting.as_slice();
            let candidate = self.macros.next_candidate(waiting, context.next);
            if candidate > context.next {
                self.out.extend_from_slice(&waiting[context.next..candidate]);
            }
            if candidate < waiting.len() {
                context.next = candidate + 1;
                self.consider(waiting[candidate]);
            } else if let Some(Origin::Argument) = self.leave_context() {
                self.take_back_argument();
            }
        }
    }

    fn leave_context(&mut self) -> Option<Origin> {
        let context = self.expander.contexts.pop()?;
        self.expander.waiting.truncate(context.start);
        if let Origin::Macro(id) = context.origin {
            self.macros.definitions.as_mut_slice()[id].is_active = false;
        }
        Some(context.origin)
    }

    fn consider(&mut self, mut token: Token) {
        if let TokenKind::Stray = token.kind {
            return if self.expander.is_at_top_level() { self.report_stray(token) } else { self.out.push(token) };
        }
        let Some(id) = self.macros.find(token.text) else { return self.consider_special(token) };
        let definition = &self.macros.definitions.as_slice()[id];
        if definition.is_active {
            token.marks |= PAINTED;
            self.out.push(token);
        } else if definition.parameters.is_none() {
            match self.macros.synonym(id) {
                Some(synonym) => self.put_synonym(id, token, synonym),
                None => self.replace(self.new_call(Some(id), token)),
            }
        } else {
            self.call(Some(id), token);
        }
    }

    fn consider_special(&mut self, mut token: Token) {
        let is_in_condition = matches!(self.expander.mode, Mode::Condition);
        match self.predefined(token) {
            Some(Predefined::Pragma) if self.expander.is_at_top_level() => return self.call(None, token),
            Some(Predefined::HasInclude) if is_in_condition => self.shield_operand(TokenKind::Less),
            Some(Predefined::HasFeature) if is_in_condition => self.shield_operand(TokenKind::Name),
            Some(Predefined::HasFeature) => token = self.answer_feature(token),
            Some(predefined) => token = self.predefined_token(predefined, token),
            None if is_in_condition && matches!(self.name_of(token), b"defined") => {
                self.shield_operand(TokenKind::Name);
            }
            None => {}
        }
        self.out.push(token);
    }

    /// `__has_feature(name)` outside a condition.
    fn answer_feature(&mut self, name: Token) -> Token {
        match self.peek() {
            Some(next) if matches!(self.expander.waiting.as_slice()[next].kind, TokenKind::OpenParen) => {}
            _ => return name,
        }
        let has = match [(); 3].map(|()| self.next_in_call()) {
            [_, Some(feature), Some(Token { kind: TokenKind::CloseParen, .. })] => self.has_feature(feature),
            _ => {
                self.error(name.span, "expected the name of a feature in parentheses");
                false
            }
        };
        self.predefined_token(Predefined::Number(has.into()), name)
    }

    /// Keeps from expansion the operand that follows, after `(` or not, if it starts with a token of this kind: a
    /// name, or all from `<` to `>`.
    fn shield_operand(&mut self, kind: TokenKind) {
        let Some(mut at) = self.peek() else { return };
        let waiting = self.expander.waiting.as_mut_slice();
        at += usize::from(matches!(waiting[at].kind, TokenKind::OpenParen));
        if at < waiting.len() && waiting[at].kind == kind {
            for token in &mut waiting[at..] {
                token.marks |= PAINTED;
                if kind == TokenKind::Name || matches!(token.kind, TokenKind::Greater | TokenKind::CloseParen) {
                    break;
                }
            }
        }
    }

    /// The position of the next waiting token, after leaving the macros that have none left.
    fn peek(&mut self) -> Option<usize> {
        loop {
            let [.., context] = self.expander.contexts.as_slice() else { return None };
            match context.origin {
                _ if context.next < self.expander.waiting.len() => return Some(context.next),
                Origin::Macro(_) => self.leave_context(),
                _ => return None,
            };
        }
    }

    /// Takes the next token of a call, reading on in the file if need be.
    fn next_in_call(&mut self) -> Option<Token> {
        loop {
            if let Some(position) = self.peek() {
                let [.., context] = self.expander.contexts.as_mut_slice() else { return None };
                context.next += 1;
                return Some(self.expander.waiting.as_slice()[position]);
            }
            let Origin::Text = self.expander.contexts.last()?.origin else { return None };
            let first = self.read_text()?;
            self.leave_context();
            self.wait_for_scan(first);
        }
    }

    fn new_call(&self, definition: Option<MacroId>, name: Token) -> Call {
        let (first_argument, first_token) = (self.expander.arguments.len(), self.expander.argument_tokens.len());
        Call { definition, name, span: name.span, first_argument, first_token, next_argument: 0, output_start: 0 }
    }

    /// Starts on a macro that takes arguments, if any follow.
    fn call(&mut self, definition: Option<MacroId>, name: Token) {
        match self.peek() {
            Some(next) if matches!(self.expander.waiting.as_slice()[next].kind, TokenKind::OpenParen) => {}
            _ => return self.out.push(name),
        }
        let mut call = self.new_call(definition, name);
        if self.expander.calls.len() == limits::MACRO_ARGUMENT_DEPTH {
            let limit = limits::MACRO_ARGUMENT_DEPTH;
            self.fatal(name.span, format!("macro calls are nested past the limit of {limit} levels"));
        } else if self.read_arguments(&mut call).is_some() {
            self.expander.calls.push(call);
            self.advance_call();
        } else {
            self.is_spoiled = true;
            self.drop_arguments(&call);
        }
    }

    fn read_arguments(&mut self, call: &mut Call) -> Option<()> {
        let (wanted, is_variadic) = match call.definition.map(|id| &self.macros.definitions[id]) {
            Some(definition) => (definition.parameters.as_ref()?.len(), definition.is_variadic),
            None => (1, false),
        };
        let (mut depth, mut count, mut start) = (0, 0, call.first_token);
        self.next_in_call();
        loop {
            let Some(mut token) = self.next_in_call() else {
                if !self.expander.is_stopped {
                    self.error(
                        call.span,
                        format!("the arguments of `{}` have no closing `)`", self.spell(&[call.name])),
                    );
                }
                return None;
            };
            match token.kind {
                TokenKind::Comma if is_variadic && count + 1 == wanted => {}
                TokenKind::Comma | TokenKind::CloseParen if depth == 0 => {
                    let raw = (start, self.expander.argument_tokens.len());
                    self.expander.arguments.push(Argument { raw, expanded: raw });
                    (count, start) = (count + 1, raw.1);
                    if let TokenKind::Comma = token.kind {
                        continue;
                    }
                    call.span.end = token.span.end;
                    break;
                }
                TokenKind::OpenParen => depth += 1,
                TokenKind::CloseParen => depth -= 1,
                // The macro may have ended by the time that the argument is scanned.
                TokenKind::Name => {
                    if let Some(id) = self.macros.find(token.text)
                        && self.macros.definitions.as_slice()[id].is_active
                    {
                        token.marks |= PAINTED;
                    }
                }
                _ => {}
            }
            self.expander.argument_tokens.push(token);
        }
        self.spend(start - call.first_token + count, call.span)?;
        if is_variadic && count + 1 == wanted {
            self.expander.arguments.push(Argument { raw: (start, start), expanded: (start, start) });
        } else if count != wanted && !(wanted == 0 && count == 1 && start == call.first_token) {
            self.report_argument_count(call, wanted - usize::from(is_variadic), is_variadic, count);
            return None;
        }
        Some(())
    }

    fn report_argument_count(&mut self, call: &Call, wanted: usize, is_variadic: bool, found: usize) {
        let name = self.spell(&[call.name]);
        let (at_least, plural) = (if is_variadic { "at least " } else { "" }, if wanted == 1 { "" } else { "s" });
        let defined_at = call.definition.map_or(Span::NONE, |id| self.macros.definitions[id].name.span);
        self.error(call.span, format!("the macro `{name}` takes {at_least}{wanted} argument{plural}, found {found}"))
            .label(defined_at, "defined here");
    }

    /// Starts to expand the next argument of the innermost call that needs it, or else replaces the call.
    fn advance_call(&mut self) {
        let expander = &mut self.expander;
        let [.., call] = expander.calls.as_mut_slice() else { return };
        let needed = call.definition.map_or(1, |id| self.macros.definitions[id].expanded_parameters);
        while call.first_argument + call.next_argument < expander.arguments.len() {
            let (start, end) = expander.arguments.as_slice()[call.first_argument + call.next_argument].raw;
            let tokens = &expander.argument_tokens[start..end];
            if needed >> call.next_argument.min(63) & 1 != 0 && self.macros.next_candidate(tokens, 0) < tokens.len() {
                call.output_start = self.out.len();
                let start = expander.waiting.len();
                expander.waiting.extend_from_slice(tokens);
                return expander.enter(Origin::Argument, start);
            }
            call.next_argument += 1;
        }
        let call = *call;
        expander.calls.pop();
        self.replace(call);
        self.drop_arguments(&call);
    }

    /// Moves the expansion of an argument from the output to its call.
    fn take_back_argument(&mut self) {
        let expander = &mut self.expander;
        let [.., call] = expander.calls.as_mut_slice() else { return };
        let start = expander.argument_tokens.len();
        expander.argument_tokens.extend_from_slice(&self.out[call.output_start..]);
        self.out.truncate(call.output_start);
        expander.arguments[call.first_argument + call.next_argument].expanded = (start, expander.argument_tokens.len());
        call.next_argument += 1;
        self.advance_call();
    }

    fn drop_arguments(&mut self, call: &Call) {
        self.expander.arguments.truncate(call.first_argument);
        self.expander.argument_tokens.truncate(call.first_token);
    }

    /// Makes what a call stands for the top context.
    fn replace(&mut self, call: Call) {
        let Some(id) = call.definition else { return self.pragma_operator(&call) };
        let start = self.expander.waiting.len();
        if self.substitute(id, &call).is_some() && start < self.expander.waiting.len() {
            self.expander.waiting.as_mut_slice()[start].space_like(call.name);
            self.macros.definitions.as_mut_slice()[id].is_active = true;
            self.expander.enter(Origin::Macro(id), start);
        }
    }

    /// Counts `tokens` against the limit. `None` if that is passed, and the preprocessor has stopped.
    #[inline]
    pub(super) fn spend(&mut self, tokens: usize, at: Span) -> Option<()> {
        self.expander.work += tokens;
        if self.expander.work > limits::EXPANSION_TOKENS {
            self.report_expansion_limit(at);
            return None;
        }
        Some(())
    }

    #[cold]
    pub(super) fn report_expansion_limit(&mut self, at: Span) {
        self.fatal(at, format!("macros expand past the limit of {} tokens", limits::EXPANSION_TOKENS));
    }
}
