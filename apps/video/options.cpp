// The options that several commands have.
#include "chaoscrypt/limits.hpp"
#include "commands.hpp"
#include "report.hpp"
#include "shell/interrupts.hpp"

namespace chaoscrypt::apps::video {

Options outputOptions() {
  return {{"output", "OUT", "A file, or - for a pipe.", 'o'},
          {"force", nullptr, "Replace OUT if it exists. A segment is never replaced.", 'f'}};
}

Options streamingOptions() {
  return {{"segment", "T", "Start a new file at the first key frame after each T."},
          {"fragmented", nullptr, "Write an MP4 that plays while it is written."}};
}

std::shared_ptr<const signing::PrivateKey> signingKeyFrom(const Arguments& arguments) {
  if (!arguments.has(kSignOption.name)) return nullptr;
  return std::make_shared<signing::PrivateKey>(job::video::readSigningKey(arguments.text(kSignOption.name)));
}

job::video::Outputs outputsFrom(const Arguments& arguments, const std::string& source) {
  std::vector<std::string> inputs = arguments.filesRead();
  inputs.insert(inputs.end(), arguments.operands().begin(), arguments.operands().end());
  inputs.push_back(source);
  const job::video::Run run{
      [report = Report(arguments, source)](const job::video::Notice& notice) { report.tell(notice); },
      wasInterrupted, deferInterrupts};
  return {{arguments.text("output"), arguments.has("force"), arguments.has("sidecar"),
           arguments.has("fragmented"), timeOption(arguments, "segment"), signingKeyFrom(arguments)},
          inputs,
          run};
}

std::string oneVideo(const Arguments& arguments) {
  if (arguments.operands().size() != 1) throw Failure(Status::Usage, "name one video, or - for a pipe.");
  return arguments.operands().front();
}

std::uint64_t maxPixelsFrom(const Arguments& arguments) {
  return arguments.integer(kMaxPixelsOption.name, 1, limits::kPixels).value_or(0);
}

std::optional<std::int64_t> timeOption(const Arguments& arguments, const std::string& name) {
  if (!arguments.has(name)) return std::nullopt;
  const std::optional<std::int64_t> time = videoio::parseTime(arguments.text(name));
  if (time && *time <= veiled_video::kMaxTime && (*time > 0 || name == "from")) return time;
  throw Failure(Status::Usage,
                "--" + name + " takes a time such as 90, 90.5 or 1:30, not '" + arguments.text(name) + "'.");
}

}  // namespace chaoscrypt::apps::video
