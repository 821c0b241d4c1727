package dev.ninegrid.launcher.console;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.DialogPrompt;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.PartyMember;
import dev.ninegrid.client.QuestEntry;
import dev.ninegrid.client.View;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Unit;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints events as sentences, for people. */
public record TextTranscript(PrintWriter out, PrintWriter err) implements Transcript {
    private static final DateTimeFormatter WHEN = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT);

    @Override
    public void joined(View view) {
        out.println("You are " + describe(view.self()) + " in " + view.map().title() + ".");
    }

    @Override
    public void reconnecting(ClientEvent.Reconnecting retry) {
        if (retry.attempt() == 1) {
            err.println("The link has dropped. Reconnecting...");
        }
    }

    @Override
    public void reconnected(View view) {
        out.println("You are back, as " + describe(view.self()) + ".");
    }

    @Override
    public void stopped(View view) {
        out.println("You stopped at " + view.self().position()
                + (view.lastInputPartial() ? ", as near as you can get." : "."));
    }

    @Override
    public void entered(View view) {
        joined(view);
    }

    @Override
    public void who(View view, GameInfo game) {
        var text = new StringBuilder(view.units().size() + " in view:");
        view.units().stream()
                .sorted(Comparator.comparingInt(Unit::id))
                .forEach(
                        unit -> text.append(System.lineSeparator()).append("  ").append(describe(unit)));
        Stream.concat(game.attributes(view, view.self()).entrySet().stream(), view.items().entrySet().stream())
                .forEach(own -> text.append(System.lineSeparator())
                        .append(UntrustedText.clean("Your " + own.getKey() + ": " + own.getValue())));
        view.quests().forEach(quest -> text.append(System.lineSeparator()).append(describe(quest)));
        view.party().forEach(member -> text.append(System.lineSeparator()).append(describe(member)));
        out.println(text);
    }

    @Override
    public void quests(View view, List<QuestEntry> changed) {
        changed.forEach(quest -> out.println(describe(quest)));
    }

    private static String describe(QuestEntry quest) {
        String place = Stream.of(
                        quest.unit() == 0 ? "" : "unit " + quest.unit(),
                        quest.map().isEmpty() ? "" : "in " + quest.map(),
                        quest.goal()
                                .map(goal -> (quest.map().isEmpty() ? "at " : "by the portal at ") + goal)
                                .orElse(""))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "));
        return (quest.offer() ? "[quest on offer] " : "[quest] ") + quest.title() + ": " + quest.step()
                + (place.isEmpty() ? "" : " -> " + place);
    }

    private static String describe(PartyMember member) {
        var text = new StringBuilder("In your party: " + UntrustedText.isolated(member.name()));
        text.append(member.map().isEmpty() ? "" : ", in " + member.map());
        member.position().ifPresent(position -> text.append(" at ").append(position));
        text.append(member.away() ? ", away" : "");
        new TreeMap<>(member.attributes())
                .forEach((name, value) -> text.append(UntrustedText.clean(", " + name + " " + value)));
        return text.toString();
    }

    @Override
    public void spoke(ClientEvent.Spoke speech) {
        out.println(
                "[game] " + UntrustedText.isolated(nameOf(speech.unit())) + ": " + UntrustedText.clean(speech.text()));
    }

    /** A fight would drown the chat. */
    @Override
    public void shown(ClientEvent.Shown shown) {}

    @Override
    public void card(ClientEvent.Card card) {
        out.println(card.text()
                .lines()
                .map(line -> System.lineSeparator() + ("  " + UntrustedText.clean(line)).stripTrailing())
                .collect(Collectors.joining("", UntrustedText.clean(card.title()), "")));
    }

    @Override
    public void interaction(Optional<Interaction> open) {
        if (open.isEmpty()) {
            out.println("[closed]");
        } else if (open.get() instanceof DialogPrompt dialog) {
            dialog(dialog);
        } else {
            TradingFormatter.textOf(open.get())
                    .ifPresent(lines -> out.println(String.join(System.lineSeparator(), lines)));
        }
    }

    @Override
    public void tradeRequested(String player) {
        out.println("[trade] " + UntrustedText.isolated(player)
                + " asks to trade. Answer with /trade NAME or /decline NAME.");
    }

    private void dialog(DialogPrompt dialog) {
        var lines = new ArrayList<String>();
        lines.add("[dialog] " + dialog.title());
        dialog.text().lines().forEach(line -> lines.add(("  " + line).stripTrailing()));
        int number = 0;
        for (DialogPrompt.Answer option : dialog.options()) {
            lines.add(
                    "  " + ++number + ". " + UntrustedText.isolated(option.text()) + " (/choose " + option.id() + ")");
        }
        dialog.textField()
                .ifPresent(field -> lines.add("  %sType up to %s characters after the option."
                        .formatted(field.label().isEmpty() ? "" : field.label() + ": ", field.maxLength())));
        out.println(String.join(System.lineSeparator(), lines));
    }

    private static String nameOf(Unit unit) {
        return UntrustedText.clean(unit.name().isEmpty() ? unit.kind() : unit.name());
    }

    @Override
    public void chat(ChatLine line) {
        var text = new StringBuilder("[" + UntrustedText.isolated(line.channel()));
        if (line.earlier()) {
            text.append(", ").append(WHEN.format(line.time().atZone(ZoneId.systemDefault())));
        }
        // Inside the brackets, where no name can put it.
        text.append(line.isNotice() && !line.channel().equals(ChannelNames.SYSTEM) ? ", notice] " : "] ");
        if (!line.isNotice()) {
            text.append(UntrustedText.isolated(line.from()))
                    .append(line.to().isEmpty() ? "" : " to " + UntrustedText.isolated(line.to()))
                    .append(": ");
        }
        text.append(line.text());
        for (ChatLine.Part part : line.parts()) {
            // On a line of its own, which no speaker can begin.
            if (part instanceof ChatLine.ItemLink item) {
                text.append(System.lineSeparator())
                        .append("    ")
                        .append(item.text())
                        .append(' ')
                        .append(item.description());
            }
        }
        out.println(text);
    }

    @Override
    public void help(String text) {
        out.println(text);
    }

    @Override
    public void notice(String text) {
        out.println(UntrustedText.clean(text));
    }

    @Override
    public void error(String message) {
        err.println(UntrustedText.clean(message));
    }

    @Override
    public void closed(ClientEvent.Closed closed) {
        (closed.requested() ? out : err).println(closed.reason());
    }

    private static String describe(Unit unit) {
        return nameOf(unit) + " (unit " + unit.id() + ") at " + unit.position() + (unit.away() ? ", away" : "")
                + (unit.hidden() ? ", hidden" : "")
                + (unit.kind().equals(Unit.PLAYER) || unit.name().isEmpty()
                        ? ""
                        : ", " + UntrustedText.clean(unit.kind()));
    }
}
