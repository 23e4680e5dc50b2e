//! The functions, scopes, lines and local variables that instructions come from.

use spirv::Op;

use super::{DEFINITION, DebugOp, LOCAL, PUBLIC};
use crate::Optimize;
use crate::arena::Id;
use crate::emit::{Emitter, Word};
use crate::ir::{Function, Inst, Kind, Operand, Scope, ScopeId, SourceVariable, SourceVariableId};
use crate::source::Span;
use crate::types::Type;

const OPTIMIZED: u32 = 0x2000;
/// The calls that are shown around inlined code.
const MOST_CALLERS: usize = 64;

/// What the debugger was last told. It holds until the end of the block.
#[derive(Default)]
pub(super) struct Position {
    block: Word,
    scope: Option<Id<Scope>>,
    /// The file and the line.
    line: Option<(usize, u32)>,
}

impl Emitter<'_> {
    /// Describes the function and its parameters, at the start of its first block.
    pub(in crate::emit) fn describe_function(&mut self, function: &Function) {
        self.debug.is_declared = vec![false; function.insts.len()];
        self.move_to(function.scope, function.span);
        let (Some(scope), 1..) = (function.scope.get(), self.debug.set) else { return };
        let described = self.lexical_scope(scope);
        self.tell(DebugOp::DebugFunctionDefinition, &[described, self.frame.id]);
        for &at in &function.body {
            let Inst { kind: Kind::Parameter(source), ty, .. } = function.insts[at] else { break };
            if let Some(source) = source {
                let is_pointer = matches!(self.module.types.get(ty), Type::Pointer(..));
                let op = if is_pointer { DebugOp::DebugDeclare } else { DebugOp::DebugValue };
                self.tell_variable(op, source, self.frame.values[at.index()]);
            }
        }
    }

    pub(in crate::emit) fn describe_entry_point(&mut self, function: &Function) {
        if let (Some(scope), 1..) = (function.scope.get(), self.debug.set) {
            let operands = [self.lexical_scope(scope), self.debug.unit, self.text("shader-embed"), self.text("")];
            self.describe(DebugOp::DebugEntryPoint, &operands);
        }
    }

    /// Says where the instruction that is emitted next comes from.
    pub(in crate::emit) fn describe_instruction(&mut self, function: &Function, inst: &Inst) {
        let operands = &function.operands[inst.operands];
        match inst.kind {
            Kind::Else | Kind::Continuing | Kind::Case(_) | Kind::End | Kind::Join | Kind::Variable(_) => {}
            Kind::DebugValue(_) if self.debug.set == 0 => {}
            Kind::DebugValue(source) => self.describe_value(function, inst, source, operands[0]),
            _ => {
                if self.debug.set != 0 {
                    operands.iter().for_each(|&operand| self.declare_at_first_use(function, operand));
                }
                self.move_to(inst.scope, inst.span);
            }
        }
    }

    fn describe_value(&mut self, function: &Function, inst: &Inst, source: SourceVariableId, value: Operand) {
        // Naming anything else would keep it in the module, or break the rules for its use.
        let is_plain = match value {
            Operand::Value(at) => !matches!(function.insts[at].kind, Kind::Op(Op::SampledImage)),
            _ => matches!(value, Operand::Constant(_) | Operand::Undefined(_)),
        };
        let ty = self.module.type_of(function, value);
        if is_plain && !self.is_only_stored(ty) {
            self.move_to(inst.scope, inst.span);
            let value = self.operand(function, value);
            self.tell_variable(DebugOp::DebugValue, source, value);
        }
    }

    /// Variables lie at the start of their function, where a debugger would show them before they exist.
    fn declare_at_first_use(&mut self, function: &Function, operand: Operand) {
        if let Operand::Value(at) = operand
            && let Inst { kind: Kind::Variable(Some(source)), scope, span, .. } = function.insts[at]
            && !std::mem::replace(&mut self.debug.is_declared[at.index()], true)
        {
            self.move_to(scope, span);
            let variable = self.operand(function, operand);
            self.tell_variable(DebugOp::DebugDeclare, source, variable);
        }
    }

    fn tell_variable(&mut self, op: DebugOp, source: SourceVariableId, holder: Word) {
        if self.debug.locals[source.index()] == 0 {
            let SourceVariable { name, span, ty, scope, parameter } = self.module.source_variables[source];
            let (name, ty, [file, line, column]) = (self.string(name), self.debug_type(ty), self.place_operands(span));
            let parent = scope.get().map_or(self.debug.unit, |scope| self.lexical_scope(scope));
            let mut operands = vec![name, ty, file, line, column, parent, self.uint(LOCAL)];
            operands.extend(parameter.map(|number| self.uint(number)));
            self.debug.locals[source.index()] = self.describe(DebugOp::DebugLocalVariable, &operands);
        }
        self.tell(op, &[self.debug.locals[source.index()], holder, self.debug.no_operations]);
    }

    /// A debug instruction in the current block.
    fn tell(&mut self, op: DebugOp, operands: &[Word]) {
        let head = self.debug_head(op);
        self.frame.code.put_list(Op::ExtInst as u32, &head, operands);
    }

    fn move_to(&mut self, scope: ScopeId, span: Span) {
        if self.debug.position.block != self.frame.flow.block {
            self.debug.position = Position { block: self.frame.flow.block, scope: None, line: None };
        }
        if let Some(scope) =
            scope.get().filter(|&scope| self.debug.set != 0 && Some(scope) != self.debug.position.scope)
        {
            self.debug.position.scope = Some(scope);
            let operands = self.placed_scope(scope, 0, 0);
            self.tell(DebugOp::DebugScope, &operands[..1 + (operands[1] != 0) as usize]);
        }
        let Some((file, line, _)) = self.session.sources.line_and_column(span) else { return };
        if self.debug.position.line.replace((file, line)) == Some((file, line)) {
            return;
        }
        let file = self.file(file);
        self.frame.code.put(Op::Line, &[file.name, line, 0]);
        if self.debug.set != 0 {
            let (line, no_column) = (self.uint(line), self.uint(0));
            self.tell(DebugOp::DebugLine, &[file.source, line, line, no_column, no_column]);
        }
    }

    /// The scope in the source, and the call that it is inlined at or zero, for a `scope` of code inlined at `site`.
    fn placed_scope(&mut self, mut scope: Id<Scope>, mut site: Word, depth: usize) -> [Word; 2] {
        while let Scope::Inlined { scope: original, caller, span } = self.module.scopes[scope] {
            let key = (scope.index(), site);
            site = match (self.debug.call_sites.get(&key), caller.get()) {
                (Some(&known), _) => known,
                (None, Some(caller)) if depth < MOST_CALLERS => {
                    let [caller, outer_site] = self.placed_scope(caller, site, depth + 1);
                    self.call_site(span, caller, outer_site)
                }
                _ => site,
            };
            self.debug.call_sites.insert(key, site);
            let Some(original) = original.get() else { return [self.debug.unit, 0] };
            scope = original;
        }
        [self.lexical_scope(scope), site]
    }

    /// All the scopes of one inlined copy share it, or a debugger would take them for separate calls.
    fn call_site(&mut self, span: Span, caller: Word, outer_site: Word) -> Word {
        let key = [span.start, span.end, caller, outer_site];
        if let Some(&known) = self.debug.calls.get(&key) {
            return known;
        }
        let operands = [self.place_operands(span)[1], caller, outer_site];
        let site = self.describe(DebugOp::DebugInlinedAt, &operands[..2 + (outer_site != 0) as usize]);
        self.debug.calls.insert(key, site);
        site
    }

    fn lexical_scope(&mut self, scope: Id<Scope>) -> Word {
        if self.debug.scopes[scope.index()] != 0 {
            return self.debug.scopes[scope.index()];
        }
        let id = match self.module.scopes[scope].clone() {
            Scope::Function { name, span, signature } => {
                let mut types = vec![self.uint(PUBLIC)];
                types.extend(signature.into_iter().map(|ty| self.debug_type(ty)));
                let (name, ty) = (self.string(name), self.describe(DebugOp::DebugTypeFunction, &types));
                let [source, line, column] = self.place_operands(span);
                let flags = self
                    .uint(PUBLIC | DEFINITION | if self.options.optimize == Optimize::None { 0 } else { OPTIMIZED });
                self.describe(
                    DebugOp::DebugFunction,
                    &[name, ty, source, line, column, self.debug.unit, name, flags, line],
                )
            }
            Scope::Block { parent, span } => {
                let parent = parent.get().map_or(self.debug.unit, |parent| self.lexical_scope(parent));
                let [source, line, column] = self.place_operands(span);
                self.describe(DebugOp::DebugLexicalBlock, &[source, line, column, parent])
            }
            Scope::Inlined { .. } => self.placed_scope(scope, 0, 0)[0],
        };
        self.debug.scopes[scope.index()] = id;
        id
    }
}
