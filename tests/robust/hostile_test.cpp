#include "container/region_code.hpp"
#include "crypto/primitives.hpp"
#include "fixture.hpp"
#include "forms/robust/payload.hpp"
#include "forms/robust/reader.hpp"
#include "forms/robust/webp.hpp"
#include "forms/robust/writer.hpp"

// Images that no writer makes: changed by someone without the key, or made by a sender who has the public
// one.
namespace chaoscrypt::test {
namespace {

class RobustHostile : public Robust {
 protected:
  void SetUp() override {
    Robust::SetUp();
    if (IsSkipped()) return;
    sizing = robust::sizeCarrier(encryptor, face.info, covering({covered}, face.info), {});
    honest = carrying({{covered, webp(covered.width, covered.height)}});
  }

  static Bytes webp(int width, int height) {
    Image white({width, height, kRgba8});
    paint(white.view(), {0, 0, width, height}, 255);
    return robust::encodeWebp(white.view(), std::nullopt);
  }
  Image withPayload(Bytes payload) const {
    payload.resize(sizing.payload.width);
    return robust::sealPayload(encryptor, face, sizing, std::move(payload));
  }
  Image carrying(const std::vector<robust::StoredTile>& tiles) const {
    return withPayload(robust::encodePayload(tiles));
  }

  /// The honest image, with one byte of its trailer changed and the checksum made to fit.
  Image withRecordByte(std::size_t offset, int value) const {
    Bytes record = sizing.geometry.encode();
    record.at(offset) = static_cast<std::uint8_t>(value);
    std::copy_n(crypto::sha256({record.data(), 32}).begin(), 4, &record[32]);
    Image image = Image::copyOf(honest.view());
    robust::drawTrailer(record, image.view());
    return image;
  }

  /// The honest image's ciphertext, drawn into another region.
  Image movedTo(const Rect& rect) const {
    robust::Contents contents = robust::Contents::read(*robust::findMagic(honest.view()), 1);
    const Bytes payload = contents.readBody(1);
    const Region region = *covering({rect}, face.info).region;
    Bytes table = encodeRegion(region);
    table.insert(table.end(), contents.envelope.header.begin(), contents.envelope.header.end());
    Bytes body = contents.envelope.tags;
    body.insert(body.end(), payload.begin(), payload.end());
    return robust::drawCarrier(face, contents.geometry, region, table, body, 1);
  }

  const Rect covered{32, 32, 64, 48};
  robust::Sizing sizing;
  Image honest;
};

TEST_F(RobustHostile, EveryByteOfTheTrailerIsAuthenticated) {
  const Bytes record = sizing.geometry.encode();
  EXPECT_NO_THROW(decryptor.decrypt(withRecordByte(0, record[0]).view()));
  for (std::size_t offset = 0; offset < 32; ++offset) {
    for (const int change : {1, 2, 7, 0x40, 0xff})
      EXPECT_THROW(decryptor.decrypt(withRecordByte(offset, record[offset] ^ change).view()), Error)
          << offset;
  }
}

TEST_F(RobustHostile, ThePictureCannotBeMoved) {
  EXPECT_NO_THROW(decryptor.decrypt(movedTo(covered).view()));
  EXPECT_TRUE(refused(movedTo({48, 32, 64, 48}), ErrorCode::Damaged, "header was changed"));
  EXPECT_TRUE(refused(movedTo({33, 32, 64, 48}), ErrorCode::Damaged, "malformed"));
}

TEST_F(RobustHostile, ThePayloadDoesNotPassForAnExactImage) {
  robust::Contents contents = robust::Contents::read(*robust::findMagic(honest.view()), 1);
  Bytes payload = contents.readBody(1);
  const ImageView row{contents.payload, payload.data(), payload.size()};
  EXPECT_TRUE(refuses(ErrorCode::Damaged, [&] { decryptor.decryptDetached(row, contents.envelope, row); }));
}

TEST_F(RobustHostile, ThePayloadMustBeSealedWhole) {
  sizing.cipher = covering({{0, 0, sizing.payload.width - 1, 1}}, sizing.payload);
  EXPECT_TRUE(refused(carrying({}), ErrorCode::Damaged, "unprotected"));
}

TEST_F(RobustHostile, LaterVersionsAreNamed) {
  const Image later = withRecordByte(0, 2);
  EXPECT_TRUE(isEncrypted(later.view()));
  EXPECT_TRUE(refused(later, ErrorCode::NewerFormat, "version 2 of the robust form"));
  EXPECT_TRUE(refused(withRecordByte(5, 1), ErrorCode::NewerFormat));
  EXPECT_TRUE(refused(withPayload({2}), ErrorCode::NewerFormat));
}

TEST_F(RobustHostile, TilesAreBoundedByTheImage) {
  Bytes cut = webp(64, 48);
  cut.resize(cut.size() - 8);
  const robust::StoredTile whole{{0, 0, 200, 150}, webp(200, 150)};
  const std::vector<std::vector<robust::StoredTile>> payloads{{{covered, webp(2000, 48)}},
                                                              {{covered, webp(64, 47)}},
                                                              {{covered, cut}},
                                                              {{covered, {}}},
                                                              {{{160, 32, 64, 48}, webp(64, 48)}},
                                                              {{{-1, 32, 64, 48}, webp(64, 48)}},
                                                              {{{0, 0, -1, -1}, {}}},
                                                              {{{0, 0, 0, 0}, {}}},
                                                              {whole, whole}};
  for (const auto& tiles : payloads) EXPECT_TRUE(refused(carrying(tiles), ErrorCode::Damaged));
  EXPECT_TRUE(refused(withPayload({1, 0, 0, 16, 16, 0xff, 0xff, 0xff, 0x7f}), ErrorCode::Damaged));
}

TEST_F(RobustHostile, TilesPaintTheRegionAndNothingElse) {
  Image expected = Image::copyOf(face);
  paint(expected.view(), covered, 255);
  EXPECT_TRUE(
      samePixels(decryptor.decrypt(carrying({{{0, 0, 200, 150}, webp(200, 150)}}).view()).image.view(),
                 expected.view()));
  paint(expected.view(), covered, 0);
  EXPECT_TRUE(samePixels(decryptor.decrypt(carrying({}).view()).image.view(), expected.view()));
}

}  // namespace
}  // namespace chaoscrypt::test
