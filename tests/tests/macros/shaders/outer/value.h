#define VALUE 1001
