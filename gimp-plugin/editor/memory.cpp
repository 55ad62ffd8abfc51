#include "editor/memory.hpp"

#include "chaoscrypt/digest.hpp"
#include "editor/description.hpp"
#include "editor/layers.hpp"
#include "editor/owned.hpp"
#include "editor/parasites.hpp"
#include "editor/transfer.hpp"
#include "job/picture/sealed_boxes.hpp"

namespace chaoscrypt::plugin {
namespace {

constexpr const char* kBoxes = "chaoscrypt-boxes";
constexpr const char* kFile = "chaoscrypt-original-file";
constexpr const char* kBlocks = "chaoscrypt-original-blocks";
constexpr const char* kVeil = "chaoscrypt-original-veil";
constexpr const char* kPixelIdentity = "chaoscrypt-pixel-identity";
constexpr const char* kMetadataIdentity = "chaoscrypt-metadata-identity";

using Variant = std::unique_ptr<GVariant, decltype(&g_variant_unref)>;

/// Empty bytes remove it.
void store(api::Document image, const char* name, ByteSpan bytes) {
  if (bytes.size > 0) {
    const OwnedParasite parasite(gimp_parasite_new(name, 0, static_cast<guint32>(bytes.size), bytes.data));
    require(gimp_image_attach_parasite(image, parasite.get()));
  } else if (hasParasite(image, name)) {
    require(gimp_image_detach_parasite(image, name));
  }
}

Bytes load(api::Document image, const char* name) {
  const OwnedParasite parasite(gimp_image_get_parasite(image, name));
  // A persistent one has come from somebody's XCF file.
  if (!parasite || gimp_parasite_is_persistent(parasite.get()) != FALSE) return {};
  const ByteSpan bytes(parasite->data, parasite->size);
  return {bytes.begin(), bytes.end()};
}

Bytes packed(const Attachments& blocks) {
  GVariantBuilder list;
  g_variant_builder_init(&list, G_VARIANT_TYPE("a(ayay)"));
  for (const auto& [name, block] : blocks) {
    g_variant_builder_add(&list, "(^ay@ay)", name.c_str(),
                          g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, block.data(), block.size(), 1));
  }
  const Variant whole(g_variant_ref_sink(g_variant_builder_end(&list)), g_variant_unref);
  const ByteSpan bytes(g_variant_get_data(whole.get()), g_variant_get_size(whole.get()));
  return {bytes.begin(), bytes.end()};
}

Attachments unpacked(const Bytes& bytes) {
  const Variant whole(g_variant_ref_sink(g_variant_new_from_data(G_VARIANT_TYPE("a(ayay)"), bytes.data(),
                                                                 bytes.size(), FALSE, nullptr, nullptr)),
                      g_variant_unref);
  Attachments blocks;
  for (gsize i = 0; i < g_variant_n_children(whole.get()); ++i) {
    gchar* name = nullptr;
    GVariant* value = nullptr;
    g_variant_get_child(whole.get(), i, "(^ay@ay)", &name, &value);
    const Variant owner(value, g_variant_unref);
    const ByteSpan block(g_variant_get_data(value), g_variant_get_size(value));
    blocks[OwnedText(name).get()].assign(block.begin(), block.end());
  }
  return blocks;
}

/// Equal only while the image has the same values, and they mean the same colours.
std::string pixelIdentity(api::Document image, const Image& pixels) {
  const ImageInfo& info = pixels.info();
  const Owned<GimpColorProfile> profile(gimp_image_get_effective_color_profile(image));
  gsize size = 0;
  const guint8* icc = gimp_color_profile_get_icc_profile(profile.get(), &size);
  return sha256Text({pixels.view().data, info.rowBytes() * info.height}) + sha256Text({icc, size}) +
         info.format.name() + ' ' + std::to_string(info.width) + ' ' +
         std::to_string(gimp_image_get_precision(image));
}

}  // namespace

void rememberBoxes(api::Document image, const job::Remembered& remembered) {
  store(image, kBoxes, remembered.encode());
}

job::Remembered recallBoxes(api::Document image) {
  const Rect canvas = canvasOf(image);
  if (const Bytes stored = load(image, kBoxes); !stored.empty()) {
    job::Remembered remembered = job::Remembered::parse(stored);
    const Region& covered = remembered.covered;
    if (covered.imageWidth() == canvas.width && covered.imageHeight() == canvas.height) return remembered;
  }
  return {{}, Region::fromRects({}, canvas.width, canvas.height)};
}

void rememberOriginal(api::Document image, const Picture& picture, const job::Restored& restored) {
  const std::optional<job::WholeFile>& file = restored.file;
  store(image, kFile, file ? job::SealedSource{file->sendersName, file->contents}.encode() : Bytes());
  store(image, kBlocks, packed(picture.description));
  const auto boxes = restored.sealed.find(job::kBoxesAttachment);
  store(image, kVeil, boxes == restored.sealed.end() ? ByteSpan() : ByteSpan(boxes->second));
  store(image, kMetadataIdentity, metadataIdentity(image));
  store(image, kPixelIdentity, pixelIdentity(image, picture.pixels));
}

std::optional<Original> recallOriginal(api::Document image, const Image& pixels) {
  const Bytes identity = load(image, kPixelIdentity);
  if (identity.empty()) return std::nullopt;
  Original original{std::nullopt, unpacked(load(image, kBlocks)),
                    ByteSpan(identity).text() == pixelIdentity(image, pixels),
                    ByteSpan(load(image, kMetadataIdentity)).text() == metadataIdentity(image)};
  const Bytes file = load(image, kFile);
  if (const std::optional<job::SealedSource> sealed = job::SealedSource::parse(file))
    original.file = {{sealed->contents.begin(), sealed->contents.end()}, sealed->name};
  return original;
}

std::optional<job::HideOptions> recallVeil(api::Document image) try {
  const Bytes stored = load(image, kVeil);
  if (stored.empty()) return std::nullopt;
  return job::SealedBoxes::among({{job::kBoxesAttachment, stored}}).value().options;
} catch (const Error&) {
  return std::nullopt;  // A later release wrote it.
}

}  // namespace chaoscrypt::plugin
