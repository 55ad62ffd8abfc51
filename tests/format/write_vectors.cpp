// Writes a new set of test vectors into a folder, for the Python decoder. tests/golden holds one that is
// never renewed.
#include <iostream>

#include "forms/exact/trailer.hpp"
#include "support/cases.hpp"
#include "support/forgery.hpp"
#include "support/vectors.hpp"

namespace chaoscrypt::test {
namespace {

constexpr ImageInfo kSmall{9, 7, kRgb8};

class Writer {
 public:
  explicit Writer(const std::filesystem::path& folder) : folder_(folder), list_(folder / "vectors.txt") {
    for (const auto& [name, key] : keys_) {
      // With a combining accent, which a reader must compose.
      save(name + ".txt", name == "passphrase" ? std::string("cafe\xcc\x81 au lait\n") : key.toFileText());
    }
  }

  void writeTypes() {
    for (const PixelFormat format : allFormats()) {
      std::string name = format.name();
      std::replace_if(
          name.begin(), name.end(), [](char c) { return c == ' ' || c == '+'; }, '-');
      if (format.layout == Layout::Bgra) detached("detached-" + name, {name, {5, 3, format}});
      if (format.layout == Layout::Bgra || format.sample == Sample::U8 ||
          (format.isFloat() && format.layout == Layout::Gray)) {
        contained(name, {name, {5, 3, format}});
      }
    }
  }

  void writeShapes() {
    contained("one-pixel", {"", {1, 1, kGray8}});
    contained("bands-and-stripe", {"", {100, 60, kRgb8}});
    contained("rectangle", {"", {30, 20, kRgb8}, Region::fromRects({{3, 4, 11, 9}}, 30, 20)});
    contained("mask-with-tail", {"",
                                 {40, 30, {Sample::F64, Layout::Rgb}},
                                 Region::fromRects({{0, 0, 30, 20}, {5, 15, 35, 12}}, 40, 30)});
    contained("scattered", {"", {30, 20, kRgba8}, scatteredMask(30, 20, 3)});
    contained("no-pixel", {"", kSmall, Region::fromRects({}, 9, 7)});
    contained("alpha-omitted", {"", {9, 7, kRgba8}, std::nullopt, Scheme::Sealed, true});
    contained("alpha-omitted-f32",
              {"", {9, 7, {Sample::F32, Layout::GrayAlpha}}, std::nullopt, Scheme::Sealed, true});
    contained("chaos", {"", kSmall, std::nullopt, Scheme::Chaos});
    detached("detached-chaos", {"", kSmall, std::nullopt, Scheme::Chaos});
    detached("detached-strips", {"", {10925, 2, kRgb8}});
    detached("detached-scattered", {"", {30, 20, kRgb8}, scatteredMask(30, 20, 3)});
  }

  void writeKeysAndOptions() {
    const Image plain = noise(kSmall);
    const std::string digest = digestOf(plain.view(), {});
    add("passphrase", Encryptor(keys_.at("passphrase")).encrypt(plain.view()), "passphrase", "-", digest);
    add("x25519",
        Encryptor({Key::generateIdentity().recipient(), keys_.at("identity").recipient()})
            .encrypt(plain.view()),
        "identity", "-", digest);
    EncryptOptions options;
    options.context = "frame 42";
    options.footerRows = 40;
    add("context", raw_.encrypt(plain.view(), options), "key", "context", digest);
    add("context-missing", raw_.encrypt(plain.view(), options), "key", "-", "damaged");
    options = {};
    options.attachments = {{"icc", Bytes(17000, 'p')}, {"xmp", {}}};
    add("attachments", raw_.encrypt(plain.view(), options), "key", "-",
        digestOf(plain.view(), options.attachments));
    const Image inner = raw_.encrypt(plain.view());
    add("two-layers", raw_.encrypt(inner.view()), "key", "-", digestOf(inner.view(), {}));
  }

  void writeBrokenImages() {
    const Image plain = noise({40, 7, kRgba8});
    const auto changed = [&](const char* name, const std::string& outcome,
                             const std::function<void(ImageView)>& change) {
      Image cipher = raw_.encrypt(plain.view());
      change(cipher.view());
      add(name, cipher, "key", "-", outcome);
    };
    const auto lastRow = [](ImageView cipher) { return cipher.row(cipher.info.height - 1); };
    changed("first-copy-spotted", digestOf(plain.view(), {}),
            [&](ImageView cipher) { lastRow(cipher)[100] ^= 1; });
    changed("pixel-changed", "damaged", [](ImageView cipher) { *cipher.at(3, 3) ^= 1; });
    changed("alpha-changed", "damaged", [](ImageView cipher) { cipher.at(3, 3)[3] ^= 1; });
    changed("spill-changed", "damaged", [](ImageView cipher) { *cipher.at(0, 8) ^= 1; });
    const Image cipher = raw_.encrypt(plain.view());
    add("cropped", Image::copyOf(cipher.view().rows(1, cipher.info().height - 1)), "key", "-", "damaged");
    add("other-key", Encryptor(Key::generateRaw()).encrypt(plain.view()), "key", "-", "wrong-key");
    add("other-kind-of-key", cipher, "identity", "-", "wrong-key");
    add("ordinary", plain, "key", "-", "not-encrypted");
    EncryptOptions options;
    options.scheme = Scheme::Chaos;
    add("chaos-unasked", raw_.encrypt(plain.view(), options), "key", "-", "chaos-refused");

    Image later = noise({64, 2, kGray8});
    Chunk trailer = encodeTrailer({});
    trailer.data[kTrailerMagic.size()] = 255;
    trailer.close(0);
    std::memcpy(later.view().row(1), trailer.bytes(), sizeof trailer);
    add("footer-version-255", later, "key", "-", "newer-format");
  }

  void writeBrokenEnvelopes() {
    const auto changed = [&](const char* name, const char* key, const char* outcome,
                             const std::function<void(Envelope&, Bytes&, FileKey&)>& change) {
      Image cipher(kSmall);
      Envelope envelope = Encryptor(keys_.at(key), limits::kMinScryptLogN)
                              .encryptDetached(noise(kSmall).view(), cipher.view());
      FileKey fileKey = fileKeyOf(envelope, keys_.at(key));
      Bytes body(envelope.header.begin(), envelope.header.end() - 40);
      change(envelope, body, fileKey);
      envelope.header = signedHeader(body, fileKey);
      save(std::string(name) + ".envelope", envelope.serialize());
      add(name, cipher, key, "-", outcome);
    };
    // The offsets are those of docs/format.md; a slot's body starts at 57.
    changed("tag-changed", "key", "damaged", [](auto& envelope, auto&, auto&) { envelope.tags[0] ^= 1; });
    changed("tag-missing", "key", "damaged", [](auto& envelope, auto&, auto&) { envelope.tags.clear(); });
    changed("mac-of-another-key", "key", "damaged", [](auto&, auto&, auto& fileKey) { fileKey[0] ^= 1; });
    changed("header-version-255", "key", "newer-format", [](auto&, auto& body, auto&) { body[12] = 255; });
    changed("scheme-255", "key", "newer-format", [](auto&, auto& body, auto&) { body[13] = 255; });
    changed("slot-type-255", "key", "newer-format", [](auto&, auto& body, auto&) { body[54] = 255; });
    changed("other-width", "key", "damaged", [](auto&, auto& body, auto&) { ++body[17]; });
    changed("region-outside", "key", "damaged", [](auto&, auto& body, auto&) { ++body.back(); });
    changed("band-too-many", "key", "damaged",
            [](auto& envelope, auto& body, auto&) { envelope.tags.resize(++body[25] * kTagBytes); });
    changed("scrypt-cost-2-40", "passphrase", "limit-exceeded",
            [](auto&, auto& body, auto&) { body[57] = 40; });
    changed("x25519-zero", "identity", "damaged",
            [](auto&, auto& body, auto&) { std::fill_n(&body[57], 32, 0); });
  }

 private:
  void save(const std::string& name, ByteSpan bytes) const {
    std::ofstream(folder_ / name, std::ios::binary) << bytes.text();
  }

  void add(const std::string& name, const Image& cipher, const char* key, const char* option,
           const std::string& outcome) {
    const ImageInfo& info = cipher.info();
    save(name + ".pixels", {cipher.view().data, info.rowBytes() * info.height});
    list_ << name << ' ' << info.width << ' ' << info.height << ' ' << static_cast<int>(info.format.sample)
          << ' ' << static_cast<int>(info.format.layout) << ' ' << key << ' ' << option << ' ' << outcome
          << '\n';
  }

  static const char* optionFor(const Case& test) {
    return test.scheme == Scheme::Chaos ? "allow-chaos" : "-";
  }

  void contained(const std::string& name, const Case& test) {
    const Image plain = test.image();
    add(name, raw_.encrypt(plain.view(), test.options()), "key", optionFor(test), digestOf(plain.view(), {}));
  }

  void detached(const std::string& name, const Case& test) {
    const Image plain = test.image();
    Image cipher(test.info);
    save(name + ".envelope", raw_.encryptDetached(plain.view(), cipher.view(), test.options()).serialize());
    add(name, cipher, "key", optionFor(test), digestOf(plain.view(), {}));
  }

  std::filesystem::path folder_;
  std::ofstream list_;
  std::map<std::string, Key> keys_{{"key", Key::generateRaw()},
                                   {"identity", Key::generateIdentity()},
                                   {"passphrase", Key::fromPassphrase("caf\xc3\xa9 au lait")}};
  Encryptor raw_{keys_.at("key")};
};

}  // namespace
}  // namespace chaoscrypt::test

int main(int argc, char** argv) {
  if (argc != 2 || !std::filesystem::create_directory(argv[1])) {
    std::cerr << "usage: write-vectors NEW_FOLDER\n";
    return 2;
  }
  chaoscrypt::test::Writer writer(argv[1]);
  writer.writeTypes();
  writer.writeShapes();
  writer.writeKeysAndOptions();
  writer.writeBrokenImages();
  writer.writeBrokenEnvelopes();
}
