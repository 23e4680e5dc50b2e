// Four threads are one wave and one quad on any device.
#include "check.h"

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint lane = WaveGetLaneIndex();
    CHECK(lane == id && WaveGetLaneCount() >= 4 && WaveIsFirstLane() == (id == 0));
    CHECK(WaveActiveAnyTrue(id == 2) && !WaveActiveAllTrue(id == 2) && WaveActiveBallot(id != 1).x == 13);
    CHECK_EQ(WaveActiveAllEqual(uint2(id, 3)), bool2(false, true));
    CHECK(WaveActiveSum(id) == 6 && WaveActiveProduct(id + 1.0) == 24 && WaveActiveCountBits(id > 0) == 3);
    CHECK(WaveActiveMin((int)id - 1) == -1 && WaveActiveMax(id) == 3);
    CHECK(WaveActiveBitOr(1u << id) == 15 && WaveActiveBitAnd(id | 4) == 4 && WaveActiveBitXor(id + 1) == 4);
    CHECK(WavePrefixSum(2) == 2 * id && WavePrefixProduct(2) == 1 << id && WavePrefixCountBits(true) == id);
    CHECK(WaveMultiPrefixCountBits(true, id < 2 ? 3 : 12) == id % 2);
    CHECK(WaveReadLaneFirst(id + 5) == 5 && WaveReadLaneAt(id, 3 - id) == 3 - id);
    CHECK_EQ(WaveReadLaneAt(float2x2(id, 1, 2, id), 3), float2x2(3, 1, 2, 3));
    CHECK(QuadReadAcrossX(id) == (id ^ 1) && QuadReadAcrossY(id) == (id ^ 2) && QuadReadAcrossDiagonal(id) == (id ^ 3));
    CHECK(QuadReadLaneAt(id, 2) == 2 && QuadReadLaneAt(id, opaque(1)) == 1);
    CHECK(GetGroupWaveCount() == 1 && GetGroupWaveIndex() == 0 && !WaveActiveAllEqualBool(id == 0));
    CHECK(QuadAny(id == 3) && !QuadAll(id != 3));
}
