interface Shape { float area(); };
interface Full { float size; };         //~ error: an interface holds only methods without a body
interface Derived : Shape {};           //~ error: an interface cannot have a base
static Shape shape;                     //~ error: `Shape` is an interface
namespace other = Shape;                //~ error: `Shape` is not a namespace

[numthreads(1, 1, 1)]
void main() {}
