#include "check.h"

struct Counter {
    int value;
    static int made;
    static const int STEP = 2;

    void add() { value += STEP; }
    int doubled() { add(); return this.value * 2; }
    int later();
    static Counter make(int value) { Counter made = { value }; Counter::made++; return made; }
};
int Counter::made = 10;
int Counter::later() { return value + 100; }

struct Named : Counter {
    float weight;
    int doubled() { return Counter::doubled() + 1; }
};

int value_of(Counter counter) { return counter.value; }
void reset(inout Counter counter) { counter.value = 0; }

//@ buffer 0: 5
//@ expect 0: 7
[[vk::binding(0)]] RWStructuredBuffer<Counter> stored;
//@ uniform 1: 20
[[vk::binding(1)]] ConstantBuffer<Counter> fixed;

[numthreads(1, 1, 1)]
void main() {
    Counter counter = Counter::make(opaque(1));
    CHECK(counter.doubled() == 6 && counter.value == 3 && counter.later() == 103);
    CHECK(Counter::make(4).doubled() == 12 && counter.made == 12);

    Named named = { 1, 0.5 };
    CHECK(named.doubled() == 7 && named.Counter::doubled() == 10 && value_of(named) == 5);
    reset(named);
    CHECK(named.value == 0 && named.weight == 0.5);
    ((Counter)named).value = 8;
    CHECK(named.value == 8);

    stored[0].add();
    CHECK(fixed.later() == 120 && value_of(fixed) == 20);

    struct Local { int x; int twice() { return 2 * x; } } local = { 4 };
    CHECK(local.twice() == 8);
}
