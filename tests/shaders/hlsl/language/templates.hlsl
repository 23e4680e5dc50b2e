#include "check.h"

template<typename T> T twice(T x) { return x + x; }
template<> bool twice<bool>(bool x) { return !x; }
template<typename T, int N> T sum(vector<T, N> v) { T total = 0; for (int i = 0; i < N; i++) total += v[i]; return total; }
template<typename T, uint N> uint length_of(T array[N]) { return N; }
template<typename T = int, int SCALE = 10> T scaled(float x) { return x * SCALE; }

template<typename T, int N = 2>
struct Stack {
    T items[N];
    int size;
    void push(T item) { items[size++] = item; }
    T top();
    template<typename U> U top_as() { return (U)top(); }
};
template<typename T, int N> T Stack<T, N>::top() { return items[size - 1]; }

template<int N> struct Factorial { static const int VALUE = N * Factorial<N - 1>::VALUE; };
template<> struct Factorial<0> { static const int VALUE = 1; };

template<typename A, typename B> struct Same { static const bool VALUE = false; };
template<typename A> struct Same<A, A> { static const bool VALUE = true; };
template<typename T> struct Element { using Type = T; };
template<typename T, int N> struct Element<vector<T, N> > { using Type = T; };
template<typename T> using Triple = vector<T, 3>;

template<bool B, typename T> struct EnableIf {};
template<typename T> struct EnableIf<true, T> { typedef T Type; };
template<typename T> typename EnableIf<sizeof(T) == 4, int>::Type width(T x) { return 32; }
template<typename T> typename EnableIf<sizeof(T) == 8, int>::Type width(T x) { return 64; }

[numthreads(1, 1, 1)]
void main() {
    CHECK(twice(opaque(2)) == 4 && twice(0.25) == 0.5 && twice<int>(1.5) == 2 && !twice(true));
    CHECK(sum(opaque(int3(1, 2, 3))) == 6 && scaled(0.55) == 5 && (scaled<float, 2>(0.25)) == 0.5);
    float numbers[5];
    CHECK(length_of(numbers) == 5);

    Stack<float> stack = (Stack<float>)0;
    stack.push(1.5);
    stack.push(opaque(2.5));
    CHECK(stack.top() == 2.5 && stack.top_as<int>() == 2);

    CHECK(Factorial<5>::VALUE == 120);
    CHECK((Same<Element<Triple<uint> >::Type, uint>::VALUE) && !(Same<int, uint>::VALUE));
    CHECK(width(1.0f) == 32 && width(1ull) == 64);
}
