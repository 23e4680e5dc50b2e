#include "brdf.h"
