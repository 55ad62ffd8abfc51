#include "chaoscrypt/limits.hpp"
#include "chaoscrypt/robust.hpp"
#include "robust/fitting.hpp"
#include "robust/payload.hpp"
#include "robust/stacking.hpp"
#include "robust/writer.hpp"

namespace chaoscrypt {

ImageInfo robustCipherInfo(const Encryptor& encryptor, const ImageInfo& source, const EncryptOptions& options,
                           const RobustOptions& robust) {
  const robust::Geometry geometry = robust::sizeCarrier(encryptor, source, options, robust).geometry;
  return {geometry.cipherWidth(), geometry.cipherHeight, source.format};
}

RobustResult encryptRobust(const Encryptor& encryptor, ConstImageView source, const EncryptOptions& options,
                           const RobustOptions& robust) {
  validate(source);
  const int threads = options.cpu.threads;
  robust::Sizing sizing = robust::sizeCarrier(encryptor, source.info, options, robust);
  robust::requireLayersSurvive(source, sizing.region, threads);
  sizing.geometry.layer = countLayers(source) + 1;
  limits::check(sizing.geometry.layer, limits::kLayers, "the number of stacked footers");

  Bytes payload = robust::fitPayload(source, sizing.tiles, sizing.payload.width, threads);
  RobustResult result;
  {
    Image restored(source.info);
    robust::pastePayload(payload, sizing.region, restored.view(), threads);
    result.psnr = robust::psnr(source, restored.view(), sizing.region);
  }
  result.image = robust::sealPayload(encryptor, source, sizing, std::move(payload));
  result.region = std::move(sizing.region);
  return result;
}

}  // namespace chaoscrypt
