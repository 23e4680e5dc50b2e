#define VALUE 2001
