package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.Phrases.trAs;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ChatStatus;
import dev.ninegrid.protocol.Channels;
import dev.ninegrid.protocol.PlayerText;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sorts lines into a tab for each channel and one for all, and counts those that the player has not seen. */
final class Tabs {
    static final String ALL = "all";

    private static final List<String> ORDER = List.of(
            ALL,
            Channels.NEARBY,
            Channels.MAP,
            Channels.WORLD,
            Channels.WHISPER,
            Channels.SYSTEM,
            Channels.PARTY,
            Channels.GUILD);
    private static final List<String> PERMANENT = ORDER.subList(0, ORDER.indexOf(Channels.PARTY));

    /** A channel's history is shorter than this. */
    private static final int REPEAT_REACH = 200;

    private final Map<String, Tab> byChannel = new LinkedHashMap<>();
    private List<ChatStatus.Channel> joined = List.of();
    private Tab selected;

    static final class Tab {
        final String channel;
        final Scrollback lines = new Scrollback();
        int unread;
        boolean urgent;

        private Tab(String channel) {
            this.channel = channel;
        }

        private void markRead() {
            unread = 0;
            urgent = false;
        }
    }

    Tabs() {
        PERMANENT.forEach(this::of);
        selected = of(ALL);
    }

    static String titleOf(String channel) {
        return switch (channel) {
            case ALL -> trAs("channel", "All");
            case Channels.NEARBY -> trAs("channel", "Nearby");
            case Channels.MAP -> trAs("channel", "Map");
            case Channels.WORLD -> trAs("channel", "World");
            case Channels.WHISPER -> trAs("channel", "Whisper");
            case Channels.SYSTEM -> trAs("channel", "System");
            case Channels.PARTY -> trAs("channel", "Party");
            case Channels.GUILD -> trAs("channel", "Guild");
            default -> PlayerText.isolated(channel);
        };
    }

    /** All rooms share one colour. */
    static String styleOf(String channel) {
        return "in-" + (ORDER.contains(channel) ? channel : "room");
    }

    Tab of(String channel) {
        return byChannel.computeIfAbsent(channel, this::open);
    }

    /** A channel that is joined again brings only the lines that are new, so its tab takes the rest from All. */
    private Tab open(String channel) {
        var tab = new Tab(channel);
        Tab all = byChannel.get(ALL);
        if (all != null) {
            List<Entry> heard = all.lines
                    .newestFirst()
                    .filter(entry -> entry.line().channel().equals(channel))
                    .toList();
            for (int index = heard.size() - 1; index >= 0; index--) {
                tab.lines.add(heard.get(index));
            }
        }
        return tab;
    }

    Tab selected() {
        return selected;
    }

    List<ChatStatus.Channel> joined() {
        return joined;
    }

    List<Tab> inOrder() {
        return byChannel.values().stream()
                .sorted(Comparator.comparingInt(
                        tab -> ORDER.contains(tab.channel) ? ORDER.indexOf(tab.channel) : ORDER.size()))
                .toList();
    }

    void select(String channel) {
        selected = of(channel);
        selected.markRead();
        if (channel.equals(ALL)) {
            byChannel.values().stream()
                    .filter(tab -> !tab.urgent && PERMANENT.contains(tab.channel))
                    .forEach(Tab::markRead);
        }
        closeLeft();
    }

    void selectNext(int step) {
        List<Tab> all = inOrder();
        select(all.get(Math.floorMod(all.indexOf(selected) + step, all.size())).channel);
    }

    void join(List<ChatStatus.Channel> channels) {
        joined = channels;
        channels.forEach(channel -> of(channel.name()));
        closeLeft();
    }

    /** The selected tab stays, or a line typed for a party that has just ended would go to the whole world. */
    private void closeLeft() {
        byChannel
                .values()
                .removeIf(tab -> !tab.equals(selected)
                        && !PERMANENT.contains(tab.channel)
                        && joined.stream().noneMatch(channel -> channel.name().equals(tab.channel)));
    }

    void add(Entry entry) {
        ChatLine line = entry.line();
        Tab own = of(line.channel());
        // A second visit brings the history that the first has shown.
        if (line.earlier() && own.lines.newestFirst().limit(REPEAT_REACH).anyMatch(entry::repeats)) {
            return;
        }
        own.lines.add(entry);
        of(ALL).lines.add(entry);
        if (line.own()) {
            own.markRead();
        } else if (!own.equals(selected) && (entry.isPersonal() || !selected.channel.equals(ALL))) {
            own.unread++;
            own.urgent |= entry.isUrgent();
        }
    }

    /** What the game has to tell the player shows wherever they are looking. */
    void remark(Entry entry) {
        Stream.of(of(ALL), of(Channels.SYSTEM), selected).distinct().forEach(tab -> tab.lines.add(entry));
    }
}
