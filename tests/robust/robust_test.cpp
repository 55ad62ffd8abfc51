#include <algorithm>
#include <cmath>
#include <filesystem>

#include "fixture.hpp"
#include "forms/robust/pixel.hpp"
#include "support/cases.hpp"

namespace chaoscrypt::test {
namespace {

const std::vector<std::vector<Save>> kSurvived{
    {{60}},  {{60, Jpeg::Baseline444}}, {{75, Jpeg::Progressive420}},
    {{100}}, {{85}, {70, Jpeg::Stb}},   {{60, Jpeg::Stb}, {75}}};

/// An image whose pixel (x, y) is `pixel(x, y)`.
template <class Make>
Image drawn(const ImageInfo& info, Make&& pixel) {
  Image image(info);
  const robust::PixelAccess access(info.format);
  for (int y = 0; y < info.height; ++y) {
    for (int x = 0; x < info.width; ++x) access.store(image.view().at(x, y), pixel(x, y));
  }
  return image;
}

robust::Pixel pixelAt(ConstImageView image, int x, int y) {
  return robust::PixelAccess(image.info.format).load(image.at(x, y));
}

Image converted(ConstImageView image, PixelFormat format) {
  return drawn({image.info.width, image.info.height, format},
               [&](int x, int y) { return pixelAt(image, x, y); });
}

class RobustSurvival : public Robust {
 protected:
  /// Returns the PSNR, once every way of saving has given the same covered pixels.
  double survive(const Image& photo, const Rect& rect) const {
    const RobustResult sealed = seal(photo.view(), covering({rect}, photo.info()));
    const Image direct = decryptor.decrypt(sealed.image.view()).image;
    for (const std::vector<Save>& saves : kSurvived) {
      const Image opened = decryptor.decrypt(resaved(sealed.image.view(), saves).view()).image;
      EXPECT_TRUE(samePixels(crop(opened.view(), rect), crop(direct.view(), rect)));
    }
    EXPECT_NEAR(sealed.psnr, psnrOf(crop(direct.view(), rect), crop(photo.view(), rect)), 1e-6);
    return sealed.psnr;
  }
  double surviveWholeAndInPart(const Image& photo) const {
    EXPECT_GT(survive(photo, {192, 96, 96, 96}), 33);
    return survive(photo, {0, 0, photo.info().width, photo.info().height});
  }
};

TEST_F(RobustSurvival, TestPhotographs) {
  for (const char* name : {"astronaut", "camera", "chelsea"})
    EXPECT_GT(surviveWholeAndInPart(readPng(std::string("test_data/") + name + ".png")), 32) << name;
}

TEST_F(RobustSurvival, CorpusPhotographs) {
  const std::filesystem::path folder = "../shared/corpus/photos";
  if (!exists(folder)) GTEST_SKIP() << folder << " is absent";
  double sum = 0;
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ".png") continue;
    SCOPED_TRACE(entry.path());
    sum += surviveWholeAndInPart(readPng(entry.path()));
    ++count;
  }
  EXPECT_GE(sum / count, 32);
}

TEST_F(Robust, SmallTextStaysLegible) {
  const Image card = readPng("tests/golden/robust-1/card.png");
  const Rect number{80, 48, 112, 16};
  const RobustResult sealed = seal(card.view(), covering({number}, card.info()));
  const Image opened = decryptor.decrypt(resaved(sealed.image.view(), {{60}}).view()).image;
  int inked = 0;
  for (int y = number.y; y < number.y + number.height; ++y) {
    for (int x = number.x; x < number.x + number.width; ++x) {
      const double before = pixelAt(card.view(), x, y).luma() / 257.0;
      ASSERT_NEAR(pixelAt(opened.view(), x, y).luma() / 257.0, before, 24) << x << "," << y;
      inked += before < 100 ? 1 : 0;
    }
  }
  EXPECT_GT(inked, 100);
}

TEST_F(Robust, SaysWhatItIs) {
  EncryptOptions options = covering({{20, 30, 40, 40}, {190, 140, 50, 50}}, face.info);
  options.attachments = {{"icc", Bytes(300, 7)}};
  options.context = "album 3";
  const RobustResult sealed = seal(face, options);
  EXPECT_EQ(sealed.region.rects(), (std::vector<Rect>{{16, 16, 48, 64}, {176, 128, 24, 22}}));
  EXPECT_EQ(sealed.image.info(), robustCipherInfo(encryptor, face.info, options));

  const Image saved = resaved(sealed.image.view(), {{70}});
  EXPECT_TRUE(isEncrypted(saved.view()) && isRobust(saved.view()));
  const Inspection inspection = inspect(saved.view());
  EXPECT_EQ(inspection.form, Form::Robust);
  EXPECT_EQ(inspection.image, face.info);
  EXPECT_EQ(inspection.region, sealed.region);
  EXPECT_EQ(inspection.slots.size(), 1U);
  EXPECT_EQ(inspection.layers, 1);
  EXPECT_EQ(inspection.footerRows, saved.info().height - face.info.height);

  EXPECT_TRUE(refused(saved, ErrorCode::Damaged, "another context"));
  DecryptOptions withContext;
  withContext.context = options.context;
  const DecryptReport report = decryptor.decrypt(saved.view(), withContext).report;
  EXPECT_EQ(report.form, Form::Robust);
  EXPECT_EQ(report.region, sealed.region);
  EXPECT_EQ(report.attachments, options.attachments);

  const Image exact = encryptor.encrypt(face);
  EXPECT_FALSE(isRobust(face) || isRobust(exact.view()) || inspect(exact.view()).form == Form::Robust);
  EXPECT_FALSE(decryptor.decrypt(exact.view()).report.form == Form::Robust);
}

TEST_F(Robust, TakesEveryKindOfKey) {
  const Key passphrase = Key::fromPassphrase("correct horse");
  const Key identity = Key::generateIdentity();
  std::vector<Key> recipients{identity.recipient()};
  while (recipients.size() < 20) recipients.push_back(Key::generateIdentity().recipient());
  for (const auto& [sender, own] :
       {std::pair{Encryptor(passphrase, 10), passphrase}, {Encryptor(recipients), identity}}) {
    const Image saved = resaved(encryptRobust(sender, face).image.view(), {{60}});
    EXPECT_GT(psnrOf(Decryptor(own).decrypt(saved.view()).image.view(), face), 32);
    EXPECT_TRUE(refused(saved, ErrorCode::WrongKey));
  }
}

TEST_F(Robust, ShowsNothingOfTheCoveredPixels) {
  const Image flat = drawn(face.info, [](int, int) { return robust::Pixel::gray(255); });
  const Image busy = noise(face.info);
  const RobustResult a = seal(flat.view());
  const RobustResult b = seal(busy.view());
  EXPECT_EQ(a.image.info(), b.image.info());
  EXPECT_TRUE(std::isinf(a.psnr));
  // A payload that is nearly all padding is drawn as noise too: two of them differ as random pixels do.
  const RobustResult again = seal(flat.view());
  const Rect blocks{0, 0, 200, 144};
  EXPECT_NEAR(psnrOf(crop(a.image.view(), blocks), crop(again.image.view(), blocks)), 12.9, 0.4);
  // The rows that fill no block.
  const Rect edge{0, 144, 200, 16};
  EXPECT_TRUE(samePixels(crop(a.image.view(), edge), crop(b.image.view(), edge)));
}

TEST_F(Robust, QualityBuysFidelityWithRows) {
  RobustResult last = seal(face, {}, 25);
  for (const int quality : {75, 100}) {
    RobustResult next = seal(face, {}, quality);
    EXPECT_GT(next.psnr, last.psnr + 1);
    EXPECT_GT(next.image.info().height, last.image.info().height);
    last = std::move(next);
  }
  for (const int quality : {-1, 101})
    EXPECT_TRUE(refuses(
        ErrorCode::BadArgument, [&] { seal(face, {}, quality); }, "0 to 100"));
}

TEST_F(Robust, FixedFooterHeight) {
  EncryptOptions options;
  options.footerRows = 303;
  const Image cipher = seal(face, options).image;
  EXPECT_EQ(cipher.info().height, 453);
  EXPECT_GT(psnrOf(decryptor.decrypt(resaved(cipher.view(), {{60}}).view()).image.view(), face),
            seal(face).psnr + 1);
  options.footerRows = 20;
  EXPECT_TRUE(refuses(
      ErrorCode::BadArgument, [&] { seal(face, options); }, "the footer needs"));
}

TEST_F(Robust, AnySizeAndAnyContentFits) {
  for (const auto& [width, height] :
       {std::pair{1, 1}, {7, 90}, {63, 17}, {65, 8}, {129, 47}, {17000, 3}, {2, 4200}}) {
    const Image source = noise({width, height, kRgb8});
    const Image cipher = seal(source.view(), {}, 0).image;
    EXPECT_EQ(cipher.info().width, std::max(width, kRobustMinWidth));
    EXPECT_EQ(decryptor.decrypt(resaved(cipher.view(), {{60}}).view()).image.info(), source.info());
  }
  const Image worst = noise({160, 160, kRgba8});
  EXPECT_EQ(decryptor.decrypt(seal(worst.view(), {}, 0).image.view()).image.info(), worst.info());
}

TEST_F(Robust, AnyShapeLeavesTheRestAlone) {
  for (const Region& region :
       {scatteredMask(451, 300, 7),
        Region::fromRects({{0, 0, 9, 9}, {450, 299, 1, 1}, {200, 0, 1, 300}}, 451, 300),
        Region::fromRects(overlappingRects(30, 451, 300), 451, 300), Region::fromRects({}, 451, 300)}) {
    EncryptOptions options;
    options.region = region;
    options.allowEmptyRegion = true;
    const RobustResult sealed = seal(cat.view(), options);
    EXPECT_EQ(sealed.region, region.snapped());
    EXPECT_GT(sealed.psnr, 33);
    Image opened = decryptor.decrypt(sealed.image.view()).image;
    EXPECT_GE(psnrOf(opened.view(), cat.view()), sealed.psnr - 1e-6);
    for (const Rect& rect : sealed.region.rects())
      copyImage(crop(cat.view(), rect), crop(opened.view(), rect));
    EXPECT_TRUE(samePixels(opened.view(), cat.view()));
  }
  EXPECT_TRUE(refuses(
      ErrorCode::BadArgument, [&] { seal(face, covering({}, face.info)); }, "no pixel"));
  EXPECT_TRUE(refuses(ErrorCode::BadArgument, [&] { seal(face, covering({{0, 0, 5, 5}}, cat.info())); }));
}

TEST_F(Robust, EveryFormatComesBackAsItself) {
  const Rect rect{32, 32, 64, 48};
  for (const PixelFormat format : allFormats()) {
    SCOPED_TRACE(format.name());
    Image source = noise({face.info.width, face.info.height, format});
    if (!robustSupports(format)) {
      EXPECT_TRUE(refuses(
          ErrorCode::BadArgument, [&] { seal(source.view()); }, "Convert"));
      continue;
    }
    copyImage(converted(crop(face, rect), format).view(), crop(source.view(), rect));
    const Image cipher = seal(source.view(), covering({rect}, face.info)).image;
    Image direct = decryptor.decrypt(cipher.view()).image;
    const Image shown = converted(crop(direct.view(), rect), kRgb8);
    EXPECT_GT(psnrOf(shown.view(), converted(crop(source.view(), rect), kRgb8).view()), 34);

    // JPEG drops alpha and depth, and here also swaps the order and spells out gray.
    const Image opened =
        decryptor.decrypt(resaved(converted(cipher.view(), kRgb8).view(), {{70}}).view()).image;
    EXPECT_EQ(opened.info().format, format.withBlueFirst(false));
    EXPECT_TRUE(samePixels(converted(crop(opened.view(), rect), kRgb8).view(), shown.view()));

    copyImage(crop(source.view(), rect), crop(direct.view(), rect));
    EXPECT_TRUE(samePixels(direct.view(), source.view()));
  }
}

TEST_F(Robust, AlphaIsHiddenAndRestored) {
  const Image source = drawn({200, 150, kRgba8}, [&](int x, int y) {
    robust::Pixel pixel = pixelAt(face, x, y);
    pixel.alpha = std::hypot(x - 100, y - 75) < 60 ? robust::Pixel::kFull : 0;
    return pixel;
  });
  const Image cipher = seal(source.view()).image;
  const Image opened =
      decryptor.decrypt(resaved(converted(cipher.view(), kRgb8).view(), {{60}}).view()).image;
  for (int y = 0; y < 150; ++y) {
    for (int x = 0; x < 200; ++x) {
      ASSERT_EQ(pixelAt(cipher.view(), x, y).alpha, robust::Pixel::kFull);
      ASSERT_EQ(pixelAt(opened.view(), x, y).alpha, pixelAt(source.view(), x, y).alpha);
    }
  }
}

TEST_F(Robust, OpensTurnedMirroredOrInGray) {
  const Image cipher = resaved(seal(face, covering({{32, 32, 64, 48}}, face.info)).image.view(), {{75}});
  const Image expected = decryptor.decrypt(cipher.view()).image;
  const int width = cipher.info().width;
  const int height = cipher.info().height;
  for (int turn = 1; turn < 8; ++turn) {
    const bool transposed = (turn & 4) != 0;
    const Image turned =
        drawn({transposed ? height : width, transposed ? width : height, kRgb8}, [&](int x, int y) {
          if (transposed) std::swap(x, y);
          return pixelAt(cipher.view(), (turn & 1) != 0 ? width - 1 - x : x,
                         (turn & 2) != 0 ? height - 1 - y : y);
        });
    EXPECT_TRUE(samePixels(decryptor.decrypt(turned.view()).image.view(), expected.view())) << turn;
  }
  const Image fromGray = decryptor.decrypt(converted(cipher.view(), kGray8).view()).image;
  EXPECT_TRUE(samePixels(crop(fromGray.view(), {32, 32, 64, 48}), crop(expected.view(), {32, 32, 64, 48})));
}

TEST_F(Robust, MendsASmallPatchAndRefusesALargeOne) {
  const Image cipher = seal(cat.view()).image;
  const Image expected = decryptor.decrypt(cipher.view()).image;
  const auto patched = [&](const Rect& rect) {
    Image copy = Image::copyOf(cipher.view());
    paint(copy.view(), rect);
    return resaved(copy.view(), {{80}});
  };
  // A tenth of the picture, which errors alone would not mend; a column; and one copy of the trailer.
  for (const Rect& rect : {Rect{96, 80, 144, 96}, {200, 0, 24, 290}, {0, cipher.info().height - 8, 120, 8}})
    EXPECT_TRUE(samePixels(decryptor.decrypt(patched(rect).view()).image.view(), expected.view()));

  const Image ruined = patched({60, 40, 300, 200});
  EXPECT_EQ(inspect(ruined.view()).form, Form::Robust);
  for (const Recovery recovery : {Recovery::Refuse, Recovery::Salvage, Recovery::ShowUnverified}) {
    DecryptOptions options;
    options.recovery = recovery;
    const ImageAllocator never = [](const ImageInfo&) -> ImageView { throw std::logic_error("released"); };
    EXPECT_TRUE(refuses(
        ErrorCode::Damaged, [&] { decryptor.decrypt(ruined.view(), never, options); }, "painted over"));
  }
}

TEST_F(Robust, NamesWhatItDoesNotSurvive) {
  const Image cipher = seal(cat.view()).image;
  const ConstImageView view = cipher.view();
  const int height = view.info.height;
  const Image poor = resaved(view, {{15}});
  EXPECT_TRUE(refused(poor, ErrorCode::Damaged, "too low a JPEG quality"));
  EXPECT_EQ(inspect(poor.view()).form, Form::Robust);
  const Image smaller =
      drawn({300, height * 2 / 3, kRgb8}, [&](int x, int y) { return pixelAt(view, x * 3 / 2, y * 3 / 2); });
  EXPECT_TRUE(refused(resaved(smaller.view(), {{80}}), ErrorCode::Damaged, "was resized"));
  EXPECT_TRUE(
      refused(Image::copyOf(view.rows(16, height - 16)), ErrorCode::Damaged, "cropped or padded from 451x"));
  EXPECT_FALSE(isEncrypted(view.rows(16, height - 16)));
  EXPECT_TRUE(refused(Image::copyOf(view.rows(0, height - 20)), ErrorCode::Damaged, "was cropped"));
  EXPECT_TRUE(refused(cat, ErrorCode::NotEncrypted));
}

TEST_F(Robust, StacksWhereNothingIsLost) {
  const Rect left{16, 16, 48, 48};
  const Image one = seal(face, covering({left}, face.info)).image;
  const Image two = seal(one.view(), covering({{112, 16, 48, 48}}, one.info())).image;
  const Image three = encryptor.encrypt(resaved(two.view(), {{70}}).view());
  EXPECT_EQ(inspect(three.view()).layers, 3);
  Decrypted peeled{Image::copyOf(three.view()), {}};
  for (const int layersLeft : {2, 1, 0}) {
    peeled = decryptor.decrypt(peeled.image.view());
    EXPECT_EQ(peeled.report.layersLeft, layersLeft);
  }
  EXPECT_GT(psnrOf(crop(peeled.image.view(), left), crop(face, left)), 34);

  const auto over = [&](const Image& inner, const Rect& rect) {
    return [&, rect] { seal(inner.view(), covering({rect}, inner.info())); };
  };
  EXPECT_TRUE(refuses(ErrorCode::BadArgument, over(two, {60, 60, 1, 1}), "overlaps"));
  EXPECT_TRUE(refuses(ErrorCode::BadArgument, over(two, {0, one.info().height - 1, 1, 1}), "overlaps"));
  EXPECT_TRUE(refuses(ErrorCode::BadArgument, over(three, {80, 100, 1, 1}), "exact form"));
}

// This file was written by version 1, and must open in every release.
TEST(RobustVector, OpensOrIsAtLeastRecognised) {
  const Image cipher = readJpeg("tests/golden/robust-1/version1.jpg");
  EXPECT_TRUE(isEncrypted(cipher.view()) && inspect(cipher.view()).form == Form::Robust);
  const Decryptor decryptor(Key::fromPassphrase("robust vector"));
  DecryptOptions options;
  options.context = "version 1";
  if (!haveRobust()) {
    EXPECT_TRUE(refuses(
        ErrorCode::BadArgument, [&] { decryptor.decrypt(cipher.view(), options); }, "libwebp"));
    return;
  }
  const Decrypted opened = decryptor.decrypt(cipher.view(), options);
  const Image card = readPng("tests/golden/robust-1/card.png");
  EXPECT_EQ(opened.report.attachments, (Attachments{{"note", {'h', 'i'}}}));
  ASSERT_EQ(opened.report.region.rects(),
            (std::vector<Rect>{{0, 0, 64, 48}, {80, 48, 112, 16}, {288, 96, 13, 19}}));
  for (const Rect& rect : opened.report.region.rects())
    EXPECT_GT(psnrOf(crop(opened.image.view(), rect), crop(card.view(), rect)), 32);
}

TEST_F(Robust, ASketchOfTheCornersShowsEitherFooterUnderEveryTurn) {
  for (const auto& [width, height] : {std::pair{3, 900}, {70, 50}, {333, 701}, {645, 651}, {1403, 700}}) {
    const Image plain = noise({width, height, kRgb8});
    const EncryptOptions options = covering({{0, 0, 2, 2}}, plain.info());
    Image patched = encryptRobust(encryptor, plain.view(), options).image;
    paint(patched.view(), {0, patched.info().height - 8, 32, 8});  // Leaves the second copy.
    std::array images{encryptor.encrypt(plain.view(), options),
                      encryptRobust(encryptor, plain.view(), options).image, std::move(patched),
                      Image::copyOf(plain.view())};
    for (const Image& upright : images) {
      for (int orientation = 1; orientation <= 8; ++orientation) {
        const Image image = turned(upright.view(), orientation);
        const CornerSketch corners(image.info());
        Image sketch = noise(corners.info, 2);
        for (const auto& [from, x, y] : corners.pieces)
          copyImage(crop(image.view(), from), crop(sketch.view(), {x, y, from.width, from.height}));
        EXPECT_EQ(CornerSketch::showsFooter(sketch.view()), &upright != &images.back())
            << image.info().name();
      }
    }
  }
}

}  // namespace
}  // namespace chaoscrypt::test
