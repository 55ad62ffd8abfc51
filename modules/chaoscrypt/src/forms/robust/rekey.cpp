// Seals a robust image's compressed pixels again, as they are.
#include "forms/robust/reader.hpp"
#include "forms/robust/writer.hpp"

namespace chaoscrypt::robust {

Image reseal(const Opener& opener, ConstImageView old, const DecryptOptions& opening, const Sealer& sealer,
             ConstImageView source, int innerLayers, EncryptOptions options) {
  Contents contents = Contents::read(findMagic(old).value(), opening.cpu.threads);
  Bytes payload = contents.open(opener, opening).first;

  // The footer keeps its height unless the new slots need more.
  options.footerRows = 0;
  const RobustOptions least{0};
  Sizing sizing = sizeCarrier(sealer, source.info, options, least);
  options.footerRows = std::max(sizing.geometry.cipherHeight - source.info.height,
                                contents.geometry.cipherHeight - contents.geometry.image.height);
  while (static_cast<std::size_t>((sizing = sizeCarrier(sealer, source.info, options, least)).payload.width) <
         payload.size())
    options.footerRows += kBlockSide;
  sizing.geometry.layer = innerLayers + 1;
  payload.resize(sizing.payload.width);
  return sealPayload(sealer, source, sizing, std::move(payload));
}

}  // namespace chaoscrypt::robust
