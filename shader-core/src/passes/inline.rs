//! Inlining, from the top down: each instruction is copied once, into its final place, however deep the calls go.

use rustc_hash::FxHashMap;
use spirv::Op;

use super::edit::{Editor, with_function};
use super::returns;
use crate::ir::{Function, FunctionId, Inst, InstFlags, InstId, Kind, Module, Operand, Scope, ScopeId};
use crate::types::TypeId;

/// A call that may be inlined.
pub(super) struct Site {
    pub(super) callee: FunctionId,
    /// How deep the callee's constructs would come to lie.
    pub(super) depth: usize,
    /// Whether the callee's code could leave the continuing region of a loop other than through its end.
    pub(super) breaks_continuing: bool,
}

/// What a callee's control flow looks like.
#[derive(Clone, Copy)]
struct Outline {
    depth: usize,
    /// Whether it is anything but a run down to one return at its end.
    leaves_early: bool,
    stops: bool,
    has_nested_returns: bool,
}

impl Outline {
    fn of(function: &Function) -> Self {
        let mut outline = Self { depth: 0, leaves_early: false, stops: false, has_nested_returns: false };
        let mut depth = 0;
        for &id in &function.body {
            match function.insts[id].kind {
                Kind::If(_) | Kind::Loop(_) | Kind::Switch(_) => depth += 1,
                Kind::End => depth -= 1,
                Kind::Return if depth > 0 => (outline.leaves_early, outline.has_nested_returns) = (true, true),
                Kind::Stop(_) => (outline.stops, outline.leaves_early) = (true, outline.leaves_early || depth == 0),
                _ => {}
            }
            outline.depth = outline.depth.max(depth);
        }
        outline
    }
}

/// A copy of a callee that is under way.
struct Expansion {
    callee: FunctionId,
    call: InstId,
    position: usize,
    /// What each of the callee's instructions has become.
    copies: Vec<Operand>,
    scopes: FxHashMap<usize, ScopeId>,
    /// Whether the copy lies in a switch that its returns break out of.
    is_wrapped: bool,
    /// The variable that they then store to, or else the value that is returned.
    result: Option<Operand>,
}

/// A callee must not change between the first time that a call of it is looked at and the last time it is inlined.
#[derive(Default)]
pub(super) struct Inliner {
    outlines: FxHashMap<FunctionId, Outline>,
}

impl Inliner {
    /// Inlines the calls that `is_wanted` picks, also those that inlining brings in.
    pub(super) fn expand(
        &mut self,
        module: &mut Module,
        function: &mut Function,
        is_wanted: &mut dyn FnMut(&Module, &Site) -> bool,
    ) {
        let (mut editor, old) = Editor::begin(module, function);
        let mut old = old.into_iter();
        let mut expansions: Vec<Expansion> = Vec::new();
        // For each open construct, whether this lies in a continuing region.
        let mut open: Vec<bool> = Vec::new();
        loop {
            let id = match expansions.last_mut() {
                None => match old.next() {
                    Some(id) => id,
                    None => return,
                },
                Some(expansion) if expansion.position == editor.module.functions[expansion.callee].body.len() => {
                    open.truncate(open.len() - usize::from(expansion.is_wrapped));
                    finish(&mut editor, &mut expansions);
                    continue;
                }
                Some(expansion) => {
                    let Some(id) = copy_next(&mut editor, expansion) else { continue };
                    id
                }
            };
            let in_continuing = open.last() == Some(&true);
            match editor.visit(id).kind {
                Kind::If(_) | Kind::Loop(_) | Kind::Switch(_) => open.push(in_continuing),
                Kind::Continuing => open.last_mut().into_iter().for_each(|innermost| *innermost = true),
                Kind::End => drop(open.pop()),
                Kind::Call(callee) => {
                    let Outline { depth, leaves_early, stops, .. } = self.outline(editor.module, callee);
                    let site = Site {
                        callee,
                        depth: open.len() + depth + usize::from(leaves_early),
                        breaks_continuing: in_continuing && (leaves_early || stops),
                    };
                    if is_wanted(editor.module, &site) {
                        self.prepare(editor.module, callee);
                        open.extend(leaves_early.then_some(in_continuing));
                        expansions.push(start(&mut editor, id, callee, leaves_early));
                        continue;
                    }
                }
                _ => {}
            }
            editor.keep(id);
        }
    }

    fn outline(&mut self, module: &Module, callee: FunctionId) -> Outline {
        *self.outlines.entry(callee).or_insert_with(|| Outline::of(&module.functions[callee]))
    }

    fn prepare(&mut self, module: &mut Module, callee: FunctionId) {
        if let Some(outline) = self.outlines.get_mut(&callee)
            && std::mem::take(&mut outline.has_nested_returns)
        {
            with_function(module, callee, returns::run);
        }
    }
}

/// Copies the callee's next instruction, and gives the copy unless it has been dealt with.
fn copy_next(editor: &mut Editor, expansion: &mut Expansion) -> Option<InstId> {
    let position = expansion.position;
    expansion.position += 1;
    let callee = &editor.module.functions[expansion.callee];
    let original = callee.body[position];
    let mut inst = callee.insts[original];
    inst.operands = editor.function.operands.push_list(&callee.operands[inst.operands]);
    for at in 0..inst.operands.len() {
        if let Operand::Value(value) = editor.function.operands[inst.operands.at(at)] {
            editor.function.operands[inst.operands.at(at)] = expansion.copies[value.index()];
        }
    }
    match &mut inst.kind {
        Kind::Case(labels) => *labels = editor.function.case_labels.push_list(&callee.case_labels[*labels]),
        Kind::Loop(hints) => *hints = editor.function.loop_hints.push_list(&callee.loop_hints[*hints]),
        _ => {}
    }
    inst.scope = inlined_scope(editor, expansion, inst.scope);
    (editor.span, editor.scope) = (inst.span, inst.scope);
    match inst.kind {
        Kind::Parameter(source) => {
            let argument = editor.operands(expansion.call)[position];
            expansion.copies[original.index()] = argument;
            let is_described = inst.scope.get().is_some() && !editor.module.has_handles(inst.ty);
            if let Some(source) = source.filter(|_| is_described) {
                editor.control(Kind::DebugValue(source), &[argument]);
            }
            None
        }
        Kind::Return => {
            let value = editor.function.operands[inst.operands].first().copied();
            if !expansion.is_wrapped {
                expansion.result = value;
                return None;
            }
            if let (Some(result), Some(value)) = (expansion.result, value) {
                editor.store(result, value);
            }
            editor.control(Kind::BreakSwitch, &[]);
            None
        }
        _ => {
            let copy = editor.function.insts.push(inst);
            expansion.copies[original.index()] = Operand::Value(copy);
            Some(copy)
        }
    }
}

fn start(editor: &mut Editor, call: InstId, callee: FunctionId, is_wrapped: bool) -> Expansion {
    let Function { result: ty, result_flags, ref insts, .. } = editor.module.functions[callee];
    let copies = vec![Operand::Undefined(TypeId::VOID); insts.len()];
    let result = (is_wrapped && ty != TypeId::VOID).then(|| editor.variable(ty, result_flags));
    if is_wrapped {
        editor.open_breakable();
    }
    Expansion { callee, call, position: 0, copies, scopes: FxHashMap::default(), is_wrapped, result }
}

fn finish(editor: &mut Editor, expansions: &mut Vec<Expansion>) {
    let Some(Expansion { call, is_wrapped, mut result, .. }) = expansions.pop() else { return };
    let Inst { ty, flags, span, scope, .. } = editor.function.insts[call];
    (editor.span, editor.scope) = (span, scope);
    if is_wrapped {
        editor.control(Kind::End, &[]);
        result = result.map(|variable| editor.add(Kind::Op(Op::Load), ty, flags.only(InstFlags::RELAXED), &[variable]));
    }
    let value = result.unwrap_or(Operand::Undefined(ty));
    match expansions.last_mut() {
        Some(caller) => {
            let original = editor.module.functions[caller.callee].body[caller.position - 1];
            caller.copies[original.index()] = value;
        }
        None => editor.replace(call, value),
    }
}

fn inlined_scope(editor: &mut Editor, expansion: &mut Expansion, scope: ScopeId) -> ScopeId {
    let Some(original) = scope.get() else { return scope };
    let Inst { span, scope: caller, .. } = editor.function.insts[expansion.call];
    let add = || ScopeId::new(editor.module.scopes.push(Scope::Inlined { scope, caller, span }));
    *expansion.scopes.entry(original.index()).or_insert_with(add)
}
