// The options that say what to cover and how to paint it, for every command that hides.
#pragma once

#include "job/video/hide.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps::video {

inline constexpr Option kSourceFileOption{
    "source-file", "FILE",
    "Read the source's address from this file, so that other users cannot see its password.", 0, kReadsFile};

/// The one line of a file that holds an RTSP address.
std::string addressIn(const std::string& path);
/// The operand, or the address in --source-file.
std::string sourceFrom(const Arguments& arguments);

/// Regions, what is kept, the finders and their tracking.
Options coverOptions();
/// It loads the models. Copies of the result share them.
job::video::CoverOptions coverOptionsFrom(const Arguments& arguments, const job::video::Outputs& outputs);

/// The finders and their tracking alone. Where no finder is named, it looks for faces.
Options searchOptions();
job::video::CoverOptions searchOptionsFrom(const Arguments& arguments, const job::video::Outputs& outputs);

/// --veil-style, --keep-audio, --crf and --encoder.
Options paintOptions();
/// From those, --context and --max-pixels. Its form is the veiled one.
job::video::HideOptions hideOptionsFrom(const Arguments& arguments);

/// Prints how much was covered, and what each finder found.
void sayTotals(const Arguments& arguments, const std::string& source,
               const job::video::Coverage::Totals& totals);

}  // namespace chaoscrypt::apps::video
