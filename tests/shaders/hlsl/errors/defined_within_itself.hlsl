namespace shapes { struct Node; }
struct shapes::Node {
    struct shapes::Node { int value; }; //~ error: not a struct that awaits its definition
    shapes::Node next; //~ error: not yet defined
};
static shapes::Node root;

[numthreads(1, 1, 1)]
void main() { root = (shapes::Node)0; }
