#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#include <array>

#include "procedures.hpp"

namespace chaoscrypt::plugin {
namespace {

GimpPDBArgType typeOf(Type type) {
  switch (type) {
    case Type::Text:
      return GIMP_PDB_STRING;
    case Type::Number:
      return GIMP_PDB_FLOAT;
    case Type::Image:
      return GIMP_PDB_IMAGE;
    case Type::Switch:
    case Type::Count:
      break;
  }
  return GIMP_PDB_INT32;
}

GimpParamDef parameter(GimpPDBArgType type, const char* name, const char* help) {
  return {type, const_cast<gchar*>(name), const_cast<gchar*>(help)};
}

GimpParamDef parameter(const Argument& argument) {
  return parameter(typeOf(argument.type), argument.name, argument.help);
}

void query() {
  for (const Procedure& procedure : procedures()) {
    std::vector arguments{parameter(GIMP_PDB_INT32, "run-mode",
                                    "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1) }")};
    if (procedure.takesImage) {
      arguments.push_back(parameter(GIMP_PDB_IMAGE, "image", "Input image"));
      arguments.push_back(parameter(GIMP_PDB_DRAWABLE, "drawable", "Input drawable"));
    }
    for (const Argument& argument : procedure.arguments) arguments.push_back(parameter(argument));
    std::vector<GimpParamDef> results;
    if (procedure.result) results.push_back(parameter(*procedure.result));
    gimp_install_procedure(procedure.name, procedure.summary, procedure.help, kAuthors, kAuthors, kYear,
                           procedure.menuLabel, procedure.takesImage ? "*" : "", GIMP_PLUGIN,
                           static_cast<gint>(arguments.size()), static_cast<gint>(results.size()),
                           arguments.data(), results.data());
    if (procedure.menuLabel != nullptr) gimp_plugin_menu_register(procedure.name, menuPath().c_str());
  }
}

Outcome outcomeOf(const Procedure& procedure, gint count, const GimpParam* given) {
  // A menu passes only these.
  gint next = procedure.takesImage ? 3 : 1;
  if (count < next) return {GIMP_PDB_CALLING_ERROR, {}, ""};
  Call call;
  call.mode = static_cast<GimpRunMode>(given[0].data.d_int32);
  if (procedure.takesImage) call.target = {given[1].data.d_image, given[2].data.d_drawable};
  for (const Argument& argument : procedure.arguments) {
    if (next == count) break;
    const GimpParamData& value = given[next++].data;
    if (argument.type == Type::Text && value.d_string != nullptr) call.texts[argument.name] = value.d_string;
    if (argument.type == Type::Switch && value.d_int32 != 0) call.switches.insert(argument.name);
    if (argument.type == Type::Number) call.numbers[argument.name] = value.d_float;
  }
  // Without it, libgimp hands over every drawable in 8 bits.
  gimp_plugin_enable_precision();
  return run(procedure, call);
}

void runProcedure(const gchar* name, gint count, const GimpParam* given, gint* resultCount,
                  GimpParam** results) {
  // libgimp reads them after the return.
  static Outcome outcome;
  static std::array<GimpParam, 2> values;
  const Procedure procedure = procedureNamed(name);
  outcome = outcomeOf(procedure, count, given);
  values[0].type = GIMP_PDB_STATUS;
  values[0].data.d_status = outcome.status;
  *results = values.data();
  *resultCount = 2;
  if (!outcome.error.empty()) {
    values[1].type = GIMP_PDB_STRING;
    values[1].data.d_string = outcome.error.data();
  } else if (outcome.status == GIMP_PDB_SUCCESS && procedure.result) {
    const Type type = procedure.result->type;
    values[1].type = typeOf(type);
    if (type == Type::Text) values[1].data.d_string = outcome.result.text.data();
    if (type == Type::Image) values[1].data.d_image = outcome.result.image;
    if (type == Type::Count) values[1].data.d_int32 = outcome.result.count;
  } else {
    *resultCount = 1;
  }
}

}  // namespace

void api::startUi() {
  gimp_ui_init("chaoscrypt", FALSE);
}

}  // namespace chaoscrypt::plugin

int main(int argc, char** argv) {
  using namespace chaoscrypt::plugin;
  prepareProcess(argv[0]);
  const GimpPlugInInfo info{nullptr, nullptr, query, runProcedure};
  return gimp_main(&info, argc, argv);
}
