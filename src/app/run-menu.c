#include "app/run-menu.h"

#include "app/labels.h"
#include "app/pane.h"

#include <glib/gi18n.h>

static void list_run_lines(GMenu *section, const GPtrArray *runs)
{
    for (guint i = 0; i < runs->len; i++) {
        const OptRun *run = runs->pdata[i];
        g_autofree char *options = g_strjoinv(" ", (char **)run->options->pdata);
        g_autofree char *words = g_strjoin(" ", run->pipeline, options, run->triple, NULL);
        /* Translators: a line of an LLVM test that begins with "RUN:", and the passes it runs. */
        g_autofree char *text = g_strdup_printf(_("RUN line %u: %s"), run->line, g_strstrip(words));
        app_menu_append(section, text, "win.run-line", g_variant_new_int32(i));
    }
    if (runs->len)
        app_menu_append(section, _("No RUN Line’s Target or Options"), "win.run-line",
                        g_variant_new_int32(APP_NO_RUN_LINE));
}

static void list_versions(GMenu *section)
{
    g_autoptr(GArray) versions = phistep_list_llvm_versions();

    for (guint i = 0; i < versions->len; i++) {
        guint version = g_array_index(versions, guint, i);
        g_autofree char *text = g_strdup_printf("LLVM %u", version);
        app_menu_append(section, text, "win.llvm", g_variant_new_uint32(version));
    }
}

GMenuModel *app_run_menu_new(AppSession *session)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(APP_UI("menus"));
    const AppSource *source = app_session_get_source(session);

    if (source)
        list_run_lines(G_MENU(gtk_builder_get_object(builder, "run_lines")), source->runs);
    list_versions(G_MENU(gtk_builder_get_object(builder, "versions")));
    return g_object_ref(G_MENU_MODEL(gtk_builder_get_object(builder, "run")));
}
