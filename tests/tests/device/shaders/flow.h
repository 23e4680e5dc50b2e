// Control flow, in what GLSL and HLSL have in common. flow.rs has the twin of each function.

int skip_and_stop(int a, int b) {
    int sum = 0;
    for (int i = 0; i < a; i++) {
        if (i % 3 == 1) continue;
        if (i == b) break;
        sum += i * i;
    }
    return sum;
}

int at_least_once(int a, int b) {
    int sum = 0;
    do {
        if (a == b) continue;
        sum += a;
    } while (--a > 0);
    return sum * 100 + a;
}

int first_factor(int a, int b) {
    for (int i = 2; i < 6; i++) {
        for (int j = i; ; j++) {
            if (i * j == a + b) return 100 * i + j;
            if (j > b) break;
        }
    }
    return -1;
}

// Once inlined, each return must leave only its own loops.
int factors_in_a_loop(int a, int b) {
    int sum = 0;
    for (int i = 0; i < 3 && first_factor(a + i, b) != 206; i += first_factor(a, i) < 0 ? 1 : 2) {
        sum += first_factor(a, b + i);
    }
    return sum;
}

int fall_through(int a, int b) {
    int sum = 0;
    switch (a - 4) {
        case -3: sum += 1;
        case 0:
        case 5: sum += 10; if (b > 6) break;
        default: sum += 100;
        case 2: sum += 1000; break;
        case 7: return b;
        case 3: sum = 7;
    }
    return sum;
}

int switch_in_a_loop(int a, int b) {
    int sum = 0;
    for (int i = 0; i < a; i++) {
        switch ((i + b) % 4) {
            case 0: continue;
            case 1: for (int j = 0; j < 9; j++) { if (j == i) break; sum += 1; } break;
            case 2: switch (i) { case 3: continue; case 8: return -sum; default: break; }
            default: sum += 20;
        }
        sum *= 2;
    }
    return sum;
}

// The values that a loop carries change places at once, and one is read after it has been replaced.
int rotate(int a, int b) {
    int x = 1, y = 2, z = 3, before = 0;
    for (int i = 0; i < a; i++) {
        before = z;
        int t = x; x = y; y = z; z = t + b;
    }
    return x + 10 * y + 100 * z + 1000 * before;
}

int collatz(int a, int b) {
    int steps = 0;
    for (a += b + 1; a != 1; steps++) a = (a & 1) == 0 ? a / 2 : 3 * a + 1;
    return steps;
}

// A variable of a loop's body starts anew each time round.
int fresh_variables(int a, int b) {
    int sum = 0, i = 0;
    while (i++ < a) {
        int seen[3] = { 0, 1, 2 };
        seen[(i + b) % 3] += i;
        int sum_here = seen[0] * seen[1] + seen[2];
        { int i = 50; sum_here += i; }
        sum += sum_here;
    }
    return sum + i;
}

struct Stack { int items[6]; int size; };

Stack pushed(Stack stack, int item) {
    stack.items[stack.size++] = item;
    return stack;
}

int sorted_copy(int a, int b) {
    Stack stack = { { 0, 0, 0, 0, 0, 0 }, 0 };
    for (int i = 0; i < 6; i++) stack = pushed(stack, (a * i + b) % 7);
    Stack original = stack;
    for (int k = 1; k < 6; k++) {
        for (int j = k; j > 0 && stack.items[j - 1] > stack.items[j]; j--) {
            int t = stack.items[j]; stack.items[j] = stack.items[j - 1]; stack.items[j - 1] = t;
        }
    }
    return 100 * stack.items[a % 6] + 10 * original.items[a % 6] + stack.items[5];
}

int every_path_returns(int a, int b) {
    while (true) {
        if (a > b) { if (a > 9) return 1; else return 2; }
        else if (a == b) return 3;
        do { a += 2; if (a == 5) break; a++; } while (false);
    }
}
