package dev.ninegrid.journal;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps the text of slash commands and dialogs' fields out of recordings, both from the request and where the rules
 * repeat it: in what units say and show, and in owner-only attributes. Public attributes and names stay,
 * as the checksums cover them.
 *
 * <p>One thread at a time may use it.
 */
public final class TypedTextMask {
    /** The oldest are forgotten first. */
    private static final int MAX_PHRASES = 1_000;

    /** A shorter word would match all over unrelated text, so it counts only as a command's whole text. */
    private static final int SHORTEST_WORD = 3;

    private static final int SHORTEST_TEXT = 2;

    private final Set<String> phrases = new LinkedHashSet<>();

    /** Call before the rules can answer. Returns the action or command as it is to be recorded. */
    public Wire.Act withoutText(Wire.Act act) {
        if (act.hasInteraction() && act.getInteraction().hasChoice()) {
            rememberWords(act.getInteraction().getChoice().getText());
            Wire.Act.Builder recorded = act.toBuilder();
            recorded.getInteractionBuilder().getChoiceBuilder().clearText();
            return recorded.build();
        }
        if (!act.hasArguments()) {
            return act;
        }
        rememberWords(act.getArguments());
        return act.toBuilder().setArguments("").build();
    }

    private void rememberWords(String text) {
        String typed = lowerCase(UntrustedText.clean(text));
        remember(typed, SHORTEST_TEXT);
        for (String word : typed.split("[^\\p{L}\\p{M}\\p{N}]+", -1)) {
            remember(word, SHORTEST_WORD);
        }
    }

    private void remember(String phrase, int shortest) {
        if (phrase.length() >= shortest) {
            phrases.remove(phrase);
            phrases.add(phrase);
            if (phrases.size() > MAX_PHRASES) {
                phrases.remove(phrases.iterator().next());
            }
        }
    }

    /** The frame must be unpacked. */
    public Wire.Frame mask(Wire.Frame frame) {
        if (phrases.isEmpty()) {
            return frame;
        }
        Wire.Frame.Builder masked = frame.toBuilder().clearBlocks().addAllBlocks(mask(frame.getBlocksList()));
        frame.getAttributes().getByNameMap().forEach((name, value) -> {
            if (value.hasText()) {
                masked.getAttributesBuilder()
                        .putByName(
                                name,
                                value.toBuilder().setText(mask(value.getText())).build());
            }
        });
        for (int i = 0; i < frame.getQuests().getListCount(); i++) {
            Wire.Quest.Builder quest = masked.getQuestsBuilder().getListBuilder(i);
            quest.setTitle(mask(quest.getTitle())).setStep(mask(quest.getStep()));
        }
        return masked.build();
    }

    private List<Wire.Block> mask(List<Wire.Block> blocks) {
        return blocks.stream()
                .map(block -> {
                    Wire.Block.Builder masked = block.toBuilder();
                    for (int i = 0; i < block.getCommandsCount(); i++) {
                        String text = block.getCommands(i).getText();
                        if (!text.isEmpty()) {
                            masked.getCommandsBuilder(i).setText(mask(text));
                        }
                    }
                    return masked.build();
                })
                .toList();
    }

    private String mask(String text) {
        String lower = lowerCase(text);
        char[] masked = text.toCharArray();
        for (String phrase : phrases) {
            for (int at = lower.indexOf(phrase); at >= 0; at = lower.indexOf(phrase, at + 1)) {
                Arrays.fill(masked, at, at + phrase.length(), '*');
            }
        }
        return new String(masked);
    }

    /** Unlike {@link String#toLowerCase}, it keeps every character in its place. */
    private static String lowerCase(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            characters[i] = Character.toLowerCase(characters[i]);
        }
        return new String(characters);
    }
}
