#include "editor/description.hpp"

#include <gexiv2/gexiv2.h>

#include <sstream>
#include <string_view>

#include "core/failure.hpp"
#include "editor/owned.hpp"
#include "editor/precision.hpp"
#include "editor/transfer.hpp"
#include "editor/xmp.hpp"
#include "imageio/encoder.hpp"
#include "imageio/image_reader.hpp"
#include "imageio/metadata/iptc.hpp"

// gexiv2 0.14 deprecates the names without "try", and 0.16 those with it.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace chaoscrypt::plugin {
namespace {

using namespace std::string_view_literals;

/// Release 1.0.0 wrote the IPTC tags under this name, in GIMP's own XML.
constexpr const char* kIptcXml = "gimp-iptc";

GExiv2Metadata* exiv(const Owned<GimpMetadata>& metadata) {
  return GEXIV2_METADATA(metadata.get());
}

void attach(Attachments& description, const char* name, ByteSpan block) {
  if (block.size > 0) description[name].assign(block.begin(), block.end());
}

std::string_view block(const Attachments& description, const char* name) {
  const auto found = description.find(name);
  return found == description.end() ? std::string_view() : ByteSpan(found->second).text();
}

std::string_view without(std::string_view prefix, std::string_view text) {
  return text.substr(text.substr(0, prefix.size()) == prefix ? prefix.size() : 0);
}

const guint8* bytesOf(std::string_view text) {
  return ByteSpan(text).data;
}

Owned<GimpColorProfile> profileOf(const Attachments& description) {
  const std::string_view icc = block(description, "icc");
  if (icc.empty()) return nullptr;
  return Owned<GimpColorProfile>(gimp_color_profile_new_from_icc_profile(bytesOf(icc), icc.size(), nullptr));
}

/// GIMP 3.0 refuses a null profile. Assigning sRGB first moves the layers into the built-in colour space.
void removeProfile(api::Document image) {
  if (!Owned<GimpColorProfile>(gimp_image_get_color_profile(image))) return;
  const Owned<GimpColorProfile> builtIn(gimp_image_get_base_type(image) == GIMP_GRAY
                                            ? gimp_color_profile_new_d65_gray_srgb_trc()
                                            : gimp_color_profile_new_rgb_srgb());
  require(gimp_image_set_color_profile(image, builtIn.get()));
  require(gimp_image_detach_parasite(image, "icc-profile"));
}

std::string bigEndian(std::size_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
  return text;
}

/// Exiv2 reads IPTC only from a file. The block is a JPEG's Photoshop resources, or a TIFF's bare records.
std::string jpegAround(std::string_view iptc) {
  constexpr std::string_view kSignature = "Photoshop 3.0\0"sv;
  constexpr std::size_t kSegmentBytes = 65000;
  std::string resources(without(kSignature, iptc));
  if (resources.rfind("8BIM", 0) != 0) {
    resources = std::string("8BIM\x04\x04\0\0"sv) + bigEndian(resources.size(), 4) + resources;
    resources.resize((resources.size() + 1) / 2 * 2);
  }
  std::string jpeg = "\xff\xd8";
  for (std::size_t at = 0; at < resources.size(); at += kSegmentBytes) {
    const std::string segment = std::string(kSignature) + resources.substr(at, kSegmentBytes);
    jpeg += "\xff\xed" + bigEndian(segment.size() + 2, 2) + segment;
  }
  return jpeg + "\xff\xd9" + std::string(32, '\0');
}

/// It writes IPTC only into a file, too: here a JPEG of one pixel, in memory.
Bytes iptcRecordsOf(const Owned<GimpMetadata>& metadata) {
  const std::uint8_t black = 0;
  DraftFile jpeg("IPTC");
  imageio::writeJpeg(jpeg, {{1, 1, {}}, &black, 1}, 1);
  if (gexiv2_metadata_save_file(exiv(metadata), pathOfDescriptor(jpeg.descriptor()).c_str(), nullptr) == 0)
    throw Failure(
        tr("The image's IPTC data cannot be written. Correct or remove it under Image > Metadata."));
  const Attachments saved = imageio::readPicture(jpeg.readBack()).metadata;
  const ByteSpan records = imageio::iptcRecordsOf(saved);
  return {records.begin(), records.end()};
}

bool addExif(const Owned<GimpMetadata>& metadata, std::string_view exif) {
  const std::string_view tiff = without("Exif\0\0"sv, exif);
  return gexiv2_metadata_open_buf(exiv(metadata), bytesOf(tiff), static_cast<glong>(tiff.size()), nullptr) !=
         0;
}

bool addXmp(const Owned<GimpMetadata>& metadata, std::string_view xmp) {
  // Exiv2 takes a packet for a file only if it is long enough to be recognised.
  const std::string packet = std::string(xmp.substr(0, xmp.find('\0'))) + std::string(80, ' ');
  if (gimp_metadata_set_from_xmp(metadata.get(), bytesOf(packet), static_cast<gint>(packet.size()),
                                 nullptr) == 0)
    return false;
  restoreFields(exiv(metadata), packet);
  return true;
}

bool addIptc(const Owned<GimpMetadata>& metadata, std::string_view iptc) {
  const std::string jpeg = jpegAround(iptc);
  return gimp_metadata_set_from_iptc(metadata.get(), bytesOf(jpeg), static_cast<gint>(jpeg.size()),
                                     nullptr) != 0;
}

bool addIptcXml(const Owned<GimpMetadata>& metadata, std::string_view xml) {
  const Owned<GimpMetadata> parsed(gimp_metadata_deserialize(std::string(xml).c_str()));
  if (!parsed) return false;
  gchar** tags = gexiv2_metadata_get_iptc_tags(exiv(parsed));
  for (gchar** tag = tags; *tag != nullptr; ++tag) {
    gchar** values = gexiv2_metadata_try_get_tag_multiple(exiv(parsed), *tag, nullptr);
    if (values == nullptr) continue;
    gexiv2_metadata_try_set_tag_multiple(exiv(metadata), *tag, const_cast<const gchar**>(values), nullptr);
    g_strfreev(values);
  }
  g_strfreev(tags);
  return true;
}

}  // namespace

Attachments readDescription(api::Document image) {
  Attachments description;
  // Other programs learn only from the profile that the values are linear.
  const bool linear = curveOf(gimp_image_get_precision(image)) == Curve::Linear;
  if (const Owned<GimpColorProfile> profile{linear ? gimp_image_get_effective_color_profile(image)
                                                   : gimp_image_get_color_profile(image)}) {
    gsize size = 0;
    const guint8* icc = gimp_color_profile_get_icc_profile(profile.get(), &size);
    attach(description, "icc", {icc, size});
  }

  const Owned<GimpMetadata> metadata(gimp_image_get_metadata(image));
  if (!metadata) return description;
  if (GBytes* exif = gexiv2_metadata_get_exif_data(exiv(metadata), GEXIV2_BYTE_ORDER_LITTLE, nullptr)) {
    attach(description, "exif", {g_bytes_get_data(exif, nullptr), g_bytes_get_size(exif)});
    g_bytes_unref(exif);
  }
  if (gexiv2_metadata_has_iptc(exiv(metadata)) != 0) {
    gexiv2_metadata_clear_exif(exiv(metadata));
    gexiv2_metadata_clear_xmp(exiv(metadata));
    attach(description, "iptc", iptcRecordsOf(metadata));
  }
  return description;
}

void addXmpOf(api::Document image, Attachments& description) {
  const Owned<GimpMetadata> metadata(gimp_image_get_metadata(image));
  if (metadata && gexiv2_metadata_has_xmp(exiv(metadata)) != 0)
    attach(description, "xmp", xmpPacketOf(exiv(metadata)));
}

std::string metadataIdentity(api::Document image) {
  gdouble x = 0;
  gdouble y = 0;
  require(gimp_image_get_resolution(image, &x, &y));
  std::string identity = std::to_string(x * y);
  const Owned<GimpMetadata> metadata(gimp_image_get_metadata(image));
  if (!metadata) return identity;
  std::istringstream lines(OwnedText(gimp_metadata_serialize(metadata.get())).get());
  // GIMP changes these by itself.
  constexpr std::array kFollowers{"Orientation\"", "ImageWidth\"",    "ImageLength\"", "Dimension\"",
                                  "Resolution\"",  "BitsPerSample\"", "ColorSpace\"",  "\"Exif.Thumbnail.",
                                  "\"Exif.Iop.",   "Interoperability"};
  for (std::string line; std::getline(lines, line);) {
    const std::string name = line.substr(0, line.find('>'));
    const auto names = [&name](const char* part) { return name.find(part) != std::string::npos; };
    if (std::none_of(kFollowers.begin(), kFollowers.end(), names)) identity += line;
  }
  return identity;
}

void writeDescription(api::Document image, const Attachments& description, Notices& notices) {
  const auto lost = [&notices](const char* name) {
    notices.push_back(tr("GIMP cannot use the picture's %s data, so it was left out.", name));
  };
  const Owned<GimpColorProfile> profile = profileOf(description);
  const bool fits = profile && (gimp_image_get_base_type(image) == GIMP_GRAY
                                    ? gimp_color_profile_is_gray(profile.get())
                                    : gimp_color_profile_is_rgb(profile.get())) != 0;
  if (fits) {
    require(gimp_image_set_color_profile(image, profile.get()));
  } else {
    removeProfile(image);
  }
  if (!fits && description.count("icc") > 0) lost("icc");

  const Owned<GimpMetadata> metadata(gimp_metadata_new());
  bool changes = Owned<GimpMetadata>(gimp_image_get_metadata(image)) != nullptr;
  // EXIF comes first, since reading it starts the metadata afresh.
  for (const auto& [name, add] : {std::pair{"exif", &addExif}, std::pair{"xmp", &addXmp},
                                  std::pair{"iptc", &addIptc}, std::pair{kIptcXml, &addIptcXml}}) {
    const std::string_view bytes = block(description, name);
    if (bytes.empty()) continue;
    changes = true;
    if (!add(metadata, bytes)) lost(name);
  }
  if (changes) require(gimp_image_set_metadata(image, metadata.get()));
}

Curve displayCurve(const Picture& picture) {
  const Owned<GimpColorProfile> profile = profileOf(picture.description);
  return profile && gimp_color_profile_is_linear(profile.get()) != 0 ? Curve::Linear : picture.curve;
}

}  // namespace chaoscrypt::plugin
