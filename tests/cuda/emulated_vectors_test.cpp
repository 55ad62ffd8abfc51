#include "cuda/host_block.hpp"
#include "cuda/rfc8439.hpp"

namespace chaoscrypt::test {
namespace {

void runOnHost(PrimitiveJob& job) {
  runPrimitives(HostBlock(32), job);
}

TEST(EmulatedPrimitives, ChaCha20PassesRfc8439) {
  checkChaCha20(runOnHost);
}

TEST(EmulatedPrimitives, Poly1305PassesRfc8439) {
  checkPoly1305(runOnHost);
}

TEST(EmulatedPrimitives, Poly1305MatchesOpenSsl) {
  checkPoly1305AgainstOpenSsl(runOnHost, 2000);
}

}  // namespace
}  // namespace chaoscrypt::test
