package dev.ninegrid.launcher;

import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.text.ProductName;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import picocli.CommandLine;
import picocli.CommandLine.IHelpSectionRenderer;

/** Makes the command line of a packaged game use the game's names. Results on standard output are left as they are. */
final class CommandBranding {
    private CommandBranding() {}

    /** Returns a terminal whose errors and notes name the product. */
    static Terminal terminalFor(Product product, Terminal terminal) {
        ProductName name = product.name();
        var err = new PrintWriter(terminal.err(), true) {
            @Override
            public void write(String text) {
                super.write(name.applyTo(text));
            }
        };
        return new Terminal(terminal.in(), terminal.out(), err, terminal.environment(), terminal.keyboard());
    }

    /** Call once all subcommands have been added. */
    static void renameHelp(Product product, CommandLine root) {
        ProductName name = product.name();
        root.setCommandName(name.command());
        root.getCommandSpec().usageMessage().description("Ninegrid. With no command, opens the start screen.");
        var sections = new LinkedHashMap<String, IHelpSectionRenderer>();
        root.getHelpSectionMap()
                .forEach((key, section) -> sections.put(key, help -> name.applyTo(section.render(help))));
        root.setHelpSectionMap(sections);
    }
}
