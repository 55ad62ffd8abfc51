// Hides faces or regions of a video, or finds them for a person to review.
#pragma once

#include "chaoscrypt/paint.hpp"
#include "job/keys.hpp"
#include "job/video/coverage.hpp"
#include "job/video/destination.hpp"
#include "videoio/encoder.hpp"

namespace chaoscrypt::job::video {

struct HideOptions {
  Form form = Form::Exact;  ///< That is the lossless form.
  std::string context;
  bool allowLoss = false;  ///< The lossless form may drop what it has no place for.
  std::uint64_t maxPixels = 0;

  // For the veiled form.
  PaintStyle paint = PaintStyle::Frosted;
  bool keepAudio = false;
  bool keepPanorama = false;
  std::optional<std::int64_t> startClock;  ///< The time of day of the first frame, in place of a camera's.
  std::int64_t pieceLength = videoio::kSecond;  ///< Where no key frame ends it sooner.
  videoio::H264Options h264;
};

/// Where no form is asked for: veiled for a name that could hold no lossless video.
Form formFor(const std::string& path);

/// Throws for a name or an encoder that will not do.
void check(const HideOptions& options, const OutputOptions& output);

/// `source` is a file, a pipe, "-", a camera or an RTSP address. A passphrase is asked for before it is
/// opened.
Coverage::Totals hide(const std::string& source, Coverage& coverage, const HideOptions& options,
                      SealingKeys& keys, const Outputs& outputs);

/// Writes the tracks of what is found as a file of regions.
Coverage::Totals writeTracks(const std::string& source, Coverage& coverage, std::uint64_t maxPixels,
                             const Outputs& outputs);

/// What each form's writer is given.
struct Hiding {
  const std::string& path;
  videoio::Demuxer& source;
  Coverage& coverage;
  const HideOptions& options;
  SealingKeys& keys;
  const Outputs& outputs;
};
void hideLossless(const Hiding& job);
void hideVeiled(const Hiding& job);

}  // namespace chaoscrypt::job::video
