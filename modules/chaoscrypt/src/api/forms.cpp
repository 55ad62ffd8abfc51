// The table of forms, and the calls that take an image of any.
#include "api/forms.hpp"

#include <algorithm>
#include <array>

#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/robust.hpp"
#include "cipher/steps.hpp"
#include "forms/form.hpp"
#include "forms/robust/writer.hpp"

namespace chaoscrypt {
namespace {

using Reseal = Image (*)(const Opener&, ConstImageView old, const DecryptOptions&, const Sealer&,
                         ConstImageView source, int innerLayers, EncryptOptions);

struct Row {
  Form form;
  FormFacts facts;
  const FormCalls& calls;
  Reseal reseal;  ///< For new keys. Null where encrypting the decrypted pixels loses nothing.
};

/// The forms that lie in an image's pixels, in the order in which they are tried: under a very low exact
/// footer, a robust layer's magic number still shows.
constexpr std::array<Row, 2> kForms{{
    {Form::Exact, {"exact", "", false}, kExactCalls, nullptr},
    {Form::Robust, {"robust", "lossy; survives JPEG", true}, kRobustCalls, robust::reseal},
}};
/// The form that lies in a file's bytes. Its calls are those of veiled.hpp.
constexpr FormFacts kVeiledFacts{"veiled", "shows a painted copy, and carries its original", false};

/// Null if there is none.
template <class Test>
const Row* firstRow(Test test) {
  const auto row = std::find_if(kForms.begin(), kForms.end(), test);
  return row != kForms.end() ? &*row : nullptr;
}

const Row& rowOf(Form form) {
  const Row* const row = firstRow([form](const Row& each) { return each.form == form; });
  if (row == nullptr) throw Error(ErrorCode::BadArgument, "that is no form of an image's pixels.");
  return *row;
}

const Row* recognise(ConstImageView image) {
  validate(image);
  return firstRow([image](const Row& row) { return row.calls.recognises(image); });
}

/// The source's own layers, which must survive the form that goes over them.
int layersUnder(Form form, ConstImageView source) {
  validate(source);
  const FormFacts outer = factsOf(form);
  if (const Row* inner = outer.lossy ? recognise(source) : nullptr; inner != nullptr && !inner->facts.lossy) {
    throw Error(ErrorCode::BadArgument, std::string("the image is already encrypted in the ") +
                                            inner->facts.name + " form, which would not survive the " +
                                            outer.name + " form's loss, nor JPEG. Decrypt it first.");
  }
  return countLayers(source);
}

/// A lossy layer cannot cover the footers under it, which would not survive.
void encryptLayer(const Sealer& sealer, ConstImageView source, const ImageAllocator& allocate,
                  const EncryptOptions& options) {
  const Row& row = rowOf(options.form);
  const int layers = layersUnder(options.form, source);
  if (layers == 0 || row.facts.lossy) return row.calls.encrypt(sealer, source, layers, allocate, options);
  EncryptOptions locking = options;
  locking.region = withFooters(regionToCover(source.info, options), source);
  row.calls.encrypt(sealer, source, layers, allocate, locking);
}

ImageAllocator allocatorFor(Image& image) {
  return [&image](const ImageInfo& info) {
    image = Image(info);
    return image.view();
  };
}

}  // namespace

const char* nameOf(SlotType type) {
  switch (type) {
    case SlotType::Raw:
      return "key";
    case SlotType::Passphrase:
      return "passphrase";
    case SlotType::X25519:
      return "x25519";
  }
  return "unknown";
}

FormFacts factsOf(Form form) {
  return form == Form::Veiled ? kVeiledFacts : rowOf(form).facts;
}

Form formOf(ConstImageView cipher) {
  if (const Row* row = recognise(cipher)) return row->form;
  for (const Row& row : kForms) {
    if (const std::optional<Error> cause = row.calls.explain(cipher)) throw Error(*cause);
  }
  throw Error(ErrorCode::NotEncrypted,
              "not an encrypted image: it has no footer. If it was one, it has since been cropped, resized "
              "or saved as JPEG.");
}

void Encryptor::encrypt(ConstImageView source, const ImageAllocator& allocate,
                        const EncryptOptions& options) const {
  encryptLayer(*this, source, allocate, options);
}

Image Encryptor::encrypt(ConstImageView source, const EncryptOptions& options) const {
  Image cipher;
  encrypt(source, allocatorFor(cipher), options);
  return cipher;
}

Image sealAgain(const Opener& opener, ConstImageView old, const DecryptOptions& opening, const Sealer& sealer,
                ConstImageView source, const EncryptOptions& options) {
  const Row& row = rowOf(options.form);
  if (row.reseal != nullptr)
    return row.reseal(opener, old, opening, sealer, source, layersUnder(options.form, source), options);
  Image cipher;
  encryptLayer(sealer, source, allocatorFor(cipher), options);
  return cipher;
}

DecryptReport Decryptor::decrypt(ConstImageView cipher, const ImageAllocator& allocate,
                                 const DecryptOptions& options) const {
  const Form form = formOf(cipher);
  ImageView restored;
  DecryptReport report = rowOf(form).calls.decrypt(
      *this, cipher, [&](const ImageInfo& info) { return restored = allocate(info); }, options);
  report.form = form;
  report.layersLeft = countLayers(restored);
  return report;
}

Decrypted Decryptor::decrypt(ConstImageView cipher, const DecryptOptions& options) const {
  Decrypted result;
  result.report = decrypt(cipher, allocatorFor(result.image), options);
  return result;
}

Inspection inspect(ConstImageView cipher) {
  const Form form = formOf(cipher);
  Inspection found = rowOf(form).calls.inspect(cipher);
  found.form = form;
  return found;
}

bool isEncrypted(ConstImageView image) {
  const Row* const row = recognise(image);
  return row != nullptr && row->calls.hasFooter(image);
}

int countLayers(ConstImageView image) {
  int layers = 0;
  firstRow([&](const Row& row) { return (layers = row.calls.layers(image)) > 0; });
  return layers;
}

Region withFooters(const Region& region, ConstImageView image) {
  Rect rest{0, 0, image.info.width, image.info.height};
  for (std::uint64_t depth = 0; depth < limits::kLayers; ++depth) {
    const ConstImageView view{
        {rest.width, rest.height, image.info.format}, image.at(rest.x, rest.y), image.stride};
    const Row* const row = firstRow([view](const Row& each) { return each.calls.layers(view) > 0; });
    if (row == nullptr) break;
    const auto [x, y, width, height] = row->calls.picture(view);
    rest = {rest.x + x, rest.y + y, width, height};
  }
  return region.united(Region::fromRects({rest}, image.info.width, image.info.height).inverted());
}

CornerSketch::CornerSketch(const ImageInfo& image) : info(image) {
  // A trailer lies along an edge, within 36 blocks of a corner, and within two blocks of that edge. In a
  // narrow image it wraps, to a depth of 10 blocks. The sketch keeps the sides' remainders, and so the
  // blocks' places.
  constexpr int kReach = 320;
  const int depth = std::min(image.width, image.height) < 2 * kReach ? 88 : 16;
  info.width = std::min(image.width, 2 * kReach + image.width % 8);
  info.height = std::min(image.height, 2 * kReach + image.height % 8);
  for (const bool right : {false, true}) {
    for (const bool bottom : {false, true}) {
      for (const bool wide : {false, true}) {
        const int width = std::min(wide ? kReach + 8 : depth, info.width);
        const int height = std::min(wide ? depth : kReach + 8, info.height);
        pieces.push_back(
            {{right ? image.width - width : 0, bottom ? image.height - height : 0, width, height},
             right ? info.width - width : 0,
             bottom ? info.height - height : 0});
      }
    }
  }
}

bool CornerSketch::showsFooter(ConstImageView sketch) {
  return firstRow([sketch](const Row& row) { return row.calls.showsInSketch(sketch); }) != nullptr;
}

bool isRobust(ConstImageView image) {
  return recognise(image) == &rowOf(Form::Robust);
}

RobustResult encryptRobust(const Encryptor& encryptor, ConstImageView source, const EncryptOptions& options,
                           const RobustOptions& robust) {
  EncryptOptions chosen = options;
  chosen.robust = robust;
  return robust::encrypt(encryptor, source, layersUnder(Form::Robust, source), chosen);
}

ImageInfo robustCipherInfo(const Encryptor& encryptor, const ImageInfo& source, const EncryptOptions& options,
                           const RobustOptions& robust) {
  const robust::Geometry geometry = robust::sizeCarrier(encryptor, source, options, robust).geometry;
  return {geometry.cipherWidth(), geometry.cipherHeight, source.format};
}

}  // namespace chaoscrypt
