#pragma once

#include <exception>
#include <stdexcept>
#include <string>

namespace chaoscrypt::plugin {

/// The work cannot be done. The message is translated, and gives the cause and the way out.
class Failure : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A script's arguments are wrong.
class BadCall : public Failure {
  using Failure::Failure;
};

/// The user gave up.
class Cancelled : public std::exception {};

/// What went wrong, without the way out that the plug-in offers.
std::string causeOf(const std::exception& error);

/// What to tell the user about any exception.
std::string describe(const std::exception& error);

}  // namespace chaoscrypt::plugin
