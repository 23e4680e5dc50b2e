#version 450
void missing();
void pong(int n);
void ping(int n) { missing(); pong(n); } //~ error: `pong` is called recursively
void pong(int n) { ping(n); }
void itself() { itself(); } //~ error: `itself` is called recursively
void main() {}
