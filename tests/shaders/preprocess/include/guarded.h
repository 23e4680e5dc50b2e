#ifndef GUARDED_H
#define GUARDED_H
const int FACTOR = 3;
#endif
