#include "worker/bridge/lines.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>

using namespace llvm;

gpointer bridge_open_debug_info(const char *path)
{
    auto file = expectedToOptional(object::ObjectFile::createObjectFile(path));

    if (!file)
        return nullptr;
    return DWARFContext::create(*(new auto(std::move(*file)))->getBinary()).release();
}

void bridge_visit_lines(gpointer debug_info, guint64 address, LineVisitor visit, gpointer data)
{
    DIInliningInfo frames =
        static_cast<DWARFContext *>(debug_info)
            ->getInliningInfoForAddress(
                {address, object::SectionedAddress::UndefSection},
                {DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, DINameKind::LinkageName});

    for (unsigned i = frames.getNumberOfFrames(); i-- > 0;) {
        const DILineInfo &frame = frames.getFrame(i);
        visit(frame.FunctionName.c_str(), frame.FileName.c_str(), frame.Line, data);
    }
}
