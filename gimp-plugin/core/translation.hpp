#pragma once

#include <string>

namespace chaoscrypt::plugin {

/// Seeks catalogues in the folder `locale` beside the executable, and without one in the system's.
void bindTranslations(const char* executable);

/// The user's language for a message. xgettext collects the arguments of both.
const char* tr(const char* message) __attribute__((format_arg(1)));
/// The same, with `detail` in the place of the message's %s.
std::string tr(const char* message, const std::string& detail);

}  // namespace chaoscrypt::plugin
