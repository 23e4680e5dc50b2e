//! Which functions and globals the entry points reach.

use super::{ExprKind, FunctionId, Module};

impl Module {
    /// Sets `used` on every function and global that an entry point reaches.
    pub(crate) fn mark_used(&mut self) {
        let mut pending: Vec<FunctionId> = Vec::new();
        for entry in &self.entry_points {
            pending.push(entry.function);
            pending.extend(entry.initializer);
        }
        while let Some(id) = pending.pop() {
            let function = &mut self.functions[id];
            if std::mem::replace(&mut function.used, true) {
                continue;
            }
            for expr in function.body.exprs.items() {
                match expr.kind {
                    ExprKind::Global(id) => {
                        let global = &mut self.globals[id];
                        global.used = true;
                        if let Some(buffer) = global.view_of {
                            self.globals[buffer].used = true;
                        }
                    }
                    ExprKind::Call(callee, _) => pending.push(callee),
                    _ => {}
                }
            }
        }
    }
}
