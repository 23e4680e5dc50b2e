#version 450 //~ error: has no entry point //~ help: `void main() { … }`
void other() {}
