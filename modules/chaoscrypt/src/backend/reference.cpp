// The cipher as docs/format.md states it: one stage after another, on one thread.
#include <algorithm>

#include "backend/backend.hpp"
#include "backend/band_aead.hpp"
#include "chaoscrypt/permutation.hpp"

namespace chaoscrypt::reference {
namespace {

SecretBytes readPlane(const PixelStore& store, const Plane& plane) {
  SecretBytes bytes(std::size_t{plane.rowBytes()} * plane.height);
  for (std::uint32_t y = 0; y < plane.height; ++y) {
    store.read(plane.rowStart(y), plane.width, &bytes[std::size_t{y} * plane.rowBytes()]);
  }
  return bytes;
}

void writePlane(PixelStore& store, const Plane& plane, const SecretBytes& bytes) {
  for (std::uint32_t y = 0; y < plane.height; ++y) {
    store.write(plane.rowStart(y), plane.width, &bytes[std::size_t{y} * plane.rowBytes()]);
  }
}

SecretBytes permute(const Plane& plane, const SecretBytes& from, bool inverse) {
  const std::vector<std::uint32_t> rows = henonOrder(plane.key.rows, plane.height);
  const std::vector<std::uint32_t> columns = henonOrder(plane.key.columns, plane.width);
  SecretBytes to(from.size());
  for (std::size_t y = 0; y < plane.height; ++y) {
    for (std::size_t x = 0; x < plane.width; ++x) {
      const std::size_t cipher = (y * plane.width + x) * plane.pixelBytes;
      const std::size_t plain = (std::size_t{rows[y]} * plane.width + columns[x]) * plane.pixelBytes;
      std::copy_n(&from[inverse ? cipher : plain], plane.pixelBytes, &to[inverse ? plain : cipher]);
    }
  }
  return to;
}

struct Band {
  std::uint8_t* bytes;
  std::size_t size;
};

Band bandOf(SecretBytes& bytes, const Plane& plane, std::uint32_t band) {
  return {&bytes[std::size_t{band} * plane.bandRows() * plane.rowBytes()],
          std::size_t{plane.rowsOfBand(band)} * plane.rowBytes()};
}

void xorKeystreams(const chaos::KeystreamKey& key, std::uint64_t firstBlock, Band band) {
  for (std::size_t start = 0; start < band.size; start += chaos::kBlockBytes) {
    std::uint32_t keystream[16] = {};
    chaos::xorBlock(key, firstBlock + start / chaos::kBlockBytes, keystream);
    for (std::size_t i = 0; i < chaos::kBlockBytes && start + i < band.size; ++i) {
      band.bytes[start + i] ^= static_cast<std::uint8_t>(keystream[i / 4] >> (8 * (i % 4)));
    }
  }
}

}  // namespace

void seal(const Pass& pass, std::uint8_t* tags) {
  BandAead aead(pass.plan);
  for (const Plane& plane : pass.planes) {
    SecretBytes bytes = permute(plane, readPlane(pass.from, plane), false);
    for (std::uint32_t number = 0; number < plane.bandCount(); ++number) {
      const Band band = bandOf(bytes, plane, number);
      xorKeystreams(pass.plan.keystreamKey(), plane.firstBlock(number), band);
      aead.seal(plane, number, {band.bytes, band.size}, band.bytes, tags);
    }
    writePlane(pass.to, plane, bytes);
  }
}

BandList open(const Pass& pass, const std::uint8_t* tags, bool showUnverified) {
  BandAead aead(pass.plan);
  BandList failed;
  for (const Plane& plane : pass.planes) {
    SecretBytes bytes = readPlane(pass.from, plane);
    for (std::uint32_t number = 0; number < plane.bandCount(); ++number) {
      const Band band = bandOf(bytes, plane, number);
      const bool verified = aead.open(plane, number, {band.bytes, band.size}, band.bytes, tags);
      xorKeystreams(pass.plan.keystreamKey(), plane.firstBlock(number), band);
      if (!verified) failed.push_back(plane.firstBand + number);
      if (!verified && !showUnverified) std::fill_n(band.bytes, band.size, 0);
    }
    writePlane(pass.to, plane, permute(plane, bytes, true));
  }
  return failed;
}

}  // namespace chaoscrypt::reference
