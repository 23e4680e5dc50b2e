#pragma once

#define FALLOFF(d) \
    (1.0 / (1.0 + (d) * (d)))

struct Light { float range; float power[2]; };
