#include "cuda/rfc8439.hpp"
#include "support/gpu.hpp"

namespace chaoscrypt::test {
namespace {

using GpuPrimitives = GpuTest;

TEST_F(GpuPrimitives, ChaCha20PassesRfc8439) {
  checkChaCha20(runPrimitivesOnGpu);
}

TEST_F(GpuPrimitives, Poly1305PassesRfc8439) {
  checkPoly1305(runPrimitivesOnGpu);
}

TEST_F(GpuPrimitives, Poly1305MatchesOpenSsl) {
  checkPoly1305AgainstOpenSsl(runPrimitivesOnGpu, 200);
}

}  // namespace
}  // namespace chaoscrypt::test
