#version 450
void main() {
    vec3 v = vec3(0);
    v.xx.x = 1;         //~ error: cannot be written to
    v.xxy.yz = vec2(1); //~ error: cannot be written to
    v.yy[1]++;          //~ error: cannot be written to
    v.zyx.xy = v.xxy.yz + v.yy[1];
}
