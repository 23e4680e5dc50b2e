//@ options: stage=frag
float empty() {} //~ warning: `empty` can end without returning its `float` //~ help: undefined
float one_branch(int i) { if (i > 0) return 1; } //~ warning: `one_branch` can end
float finite(int i) { for (; i < 4; i++) return 1; } //~ warning: `finite` can end
float broken_out(int i) { while (true) { if (i > 0) break; return 1; } } //~ warning: `broken_out` can end
float continued(int i) { do { if (i > 0) continue; return 1; } while (false); } //~ warning: `continued` can end
float last_case(int i) { switch (i) { case 0: return 1; default: break; } } //~ warning: `last_case` can end

float both(int i) { if (i > 0) return 1; else return 2; }
float endless(int i) { for (;;) { switch (i++) { case 0: break; default: return 1; } } }
float once(int i) { do { return 1; } while (i > 0); }
float cases(int i) { switch (i) { case 0: case 1: i++; case 2: return i; } }
float discards(int i) { if (i > 0) return 1; discard; }
float ignores(int i) { if (i > 0) return 1; IgnoreHit(); }
float constant() { if (true) return 1; }

float main(nointerpolation int i : I) : SV_Target { return one_branch(i) + one_branch(i + 1) + discards(i); }
