#pragma once

#include "backend/backend.hpp"
#include "chaoscrypt/encryptor.hpp"

namespace chaoscrypt::test {

struct Sealed {
  Image cipher;
  Envelope envelope;
};

/// Runs a plan that already has its nonce, which no public call can do twice, so that back ends can be
/// compared.
inline Sealed sealWith(const Sealing& sealing, ConstImageView plain, const CpuOptions& cpu) {
  Sealed result{Image::copyOf(plain), sealing.envelope};
  const PixelStore from(forReading(plain), sealing.plan);
  PixelStore to(result.cipher.view(), sealing.plan);
  sealPlanes({sealing.plan, sealing.plan.planes, from, to, cpu}, result.envelope.tags.data());
  return result;
}

inline constexpr CpuOptions kReference{1, Backend::Reference, VectorUnit::Best};

}  // namespace chaoscrypt::test
