#version 450
void main() {
    int radius = 1.5;
}
