// Paints the cipher image.
#include "forms/robust/writer.hpp"

#include <cstring>

#include "base/parallel.hpp"
#include "container/stripe.hpp"
#include "forms/robust/pixel.hpp"
#include "region/covered.hpp"

namespace chaoscrypt::robust {
namespace {

void fillGray(ImageView image, int threads) {
  const PixelAccess access(image.info.format);
  for (int x = 0; x < image.info.width; ++x) access.store(image.at(x, 0), Pixel::gray(128));
  forEachRow(image.info, threads, [&](std::size_t y) {
    if (y > 0) std::memcpy(image.row(y), image.data, image.info.rowBytes());
  });
}

}  // namespace

void drawTrailer(ByteSpan record, ImageView cipher) {
  Bytes stream = kTrailerCode.encode(record, 1);
  stream.insert(stream.begin(), kMagic.begin(), kMagic.end());
  for (const int copy : {0, 1})
    drawBlocks(stream, Density::Strong, trailerBlocks(cipher.info.width, cipher.info.height, copy), cipher,
               1);
}

Image drawCarrier(ConstImageView source, const Geometry& geometry, const Region& region, ByteSpan table,
                  ByteSpan body, int threads) {
  Image result({geometry.cipherWidth(), geometry.cipherHeight, source.info.format});
  const ImageView cipher = result.view();
  fillGray(cipher, threads);
  copyUncovered(source, {source.info, cipher.data, cipher.stride}, region, threads);
  // An edge inside the picture's last cells would make JPEG ring there.
  for (int y = source.info.height; y < geometry.pictureEnd(); ++y)
    std::memcpy(cipher.row(y), cipher.row(y - 1), cipher.info.rowBytes());
  const int blocksTop =
      (geometry.cipherHeight / kBlockSide - static_cast<int>(geometry.blockRows)) * kBlockSide;
  drawStripe(cipher.rows(geometry.pictureEnd(), blocksTop - geometry.pictureEnd()), true);

  drawTrailer(geometry.encode(), cipher);
  drawBlocks(geometry.tableCode().encode(table, threads), Density::Strong, geometry.tableBlocks(), cipher,
             threads);
  drawBlocks(geometry.bodyCode(region).encode(body, threads), Density::Dense, geometry.bodyBlocks(region),
             cipher, threads);
  return result;
}

}  // namespace chaoscrypt::robust
