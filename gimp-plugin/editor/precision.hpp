#pragma once

#include <array>
#include <utility>

#include "api.hpp"
#include "core/failure.hpp"
#include "core/picture.hpp"
#include "core/translation.hpp"

/// In both versions, a GimpPrecision is its component type plus an offset for its curve.
namespace chaoscrypt::plugin {

struct Component {
  GimpComponentType type;
  Sample sample;
  const char* bablName;
};

inline constexpr std::array<Component, 6> kComponents{{{GIMP_COMPONENT_TYPE_U8, Sample::U8, "u8"},
                                                       {GIMP_COMPONENT_TYPE_U16, Sample::U16, "u16"},
                                                       {GIMP_COMPONENT_TYPE_U32, Sample::U32, "u32"},
                                                       {GIMP_COMPONENT_TYPE_HALF, Sample::F16, "half"},
                                                       {GIMP_COMPONENT_TYPE_FLOAT, Sample::F32, "float"},
                                                       {GIMP_COMPONENT_TYPE_DOUBLE, Sample::F64, "double"}}};
inline constexpr int kNonLinearOffset = 50;
inline constexpr int kPerceptualOffset = 75;

inline Sample sampleOf(GimpPrecision precision) {
  for (const Component& component : kComponents) {
    if (component.type == precision / 100 * 100) return component.sample;
  }
  throw Failure(tr("The plug-in does not know this image's precision. Convert it with Image > Precision."));
}

inline const Component& componentOf(Sample sample) {
  for (const Component& component : kComponents) {
    if (component.sample == sample) return component;
  }
  throw Failure(tr("GIMP cannot hold this picture's sample type. Open it with the chaoscrypt command."));
}

inline Curve curveOf(GimpPrecision precision) {
  if (precision % 100 == 0) return Curve::Linear;
  return precision % 100 == kPerceptualOffset ? Curve::Perceptual : Curve::NonLinear;
}

inline GimpPrecision precisionOf(Sample sample, Curve curve) {
  int offset = curve == Curve::Linear ? 0 : kNonLinearOffset;
  if (api::kHasPerceptualPrecision && curve == Curve::Perceptual) offset = kPerceptualOffset;
  return static_cast<GimpPrecision>(componentOf(sample).type + offset);
}

/// The picture's channels and sample type, for babl.
const Babl* bablFormatOf(PixelFormat format, Curve curve);

}  // namespace chaoscrypt::plugin
