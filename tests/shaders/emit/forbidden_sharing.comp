//@ options: target=vulkan1.3
#version 450
#extension GL_EXT_shared_memory_block : require
shared Words { uint word; };
shared uint loose; //~ error: both shared blocks and other shared variables

void main() {
    word = 1;
    loose = 2;
}
