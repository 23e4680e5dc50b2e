#version 450
void missing();
void pong(int n);
void ping(int n) { pong(n); }
void pong(int n) { ping(n); } //~ error: `ping` is called recursively
void main() {
    ping(1);
    missing(); //~ error: never defined
}
