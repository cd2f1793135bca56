export default {
  title: "Guide",
  rules: {
    title: "How to play",
    steps: [
      ["The deal.", "Everyone gets three cards. The next is turned up under the stock, and its suit is the trump: the briscola."],
      ["A trick.", "The player on the dealer’s right leads, and play runs anticlockwise. Each plays one card, any card."],
      ["The draw.", "Whoever takes the trick draws first and leads the next. The face-up card is the last to be drawn."],
      ["The count.", "When all cards are played, each side counts what it took. The deck holds 120 points, so 61 win the hand."],
      ["The match.", "The first to win one, two or three hands takes it. The deal passes to the right after every hand."],
    ],
  },
  cards: {
    title: "The cards",
    text: "From the strongest to the weakest, with their names and their points. Aces and threes are the carichi, and the cards worth nothing are the lisci.",
  },
  tricks: {
    title: "Who takes the trick",
    text: "The highest trump does; without one, the highest card of the suit led. In these tricks the left card was led.",
    captions: [
      "In one suit, the stronger card wins: the three beats the {K}, and takes 14 points.",
      "Unless it is a trump, a card of another suit cannot win: the four takes the ace and its 11 points.",
      "Any trump beats every other suit: even the two takes an ace.",
    ],
  },
  tips: {
    title: "Tips",
    items: [
      ["Take aces and threes with low trumps.", "A two of trumps that captures 11 points has done all that it ever could."],
      ["Keep high trumps off empty tricks.", "Let a worthless trick go: the taker has to lead, and you get to play last."],
      ["Give points to a partner who is safely ahead.", "If nobody after you is likely to beat their card, add an ace or a three."],
      ["Track the top cards.", "Note which aces, threes and trumps have gone. With two players, once the stock is empty your opponent holds just the cards that you have not seen, so the ending can be counted exactly."],
    ],
  },
  answers: {
    title: "Quick answers",
    items: [
      ["What does “briscola” mean?", "It names the game, the trump suit, and any card of that suit. Where the word comes from is uncertain."],
      ["Do I have to follow suit?", "No. You may play any card at any time, also once the stock has run out, and you never have to trump."],
      ["Who draws first?", "Whoever took the trick, and then the others in the order of play."],
      ["What happens at 60–60?", "The hand is drawn and counts for nobody. It is replayed with a fresh shuffle and the next dealer."],
      ["How does it work with four players?", "Partners sit opposite each other and pool their points, but do not see each other’s cards. A hand has ten tricks. If you choose so for the match, partners show each other their last three cards, once the stock is gone."],
      ["Can I signal to my partner?", "At many tables partners wink and nod to tell what they hold. Here there are no signals, for you or for the computer: only the cards speak."],
      ["Can I play with a French deck?", "Yes: take out the eights, nines, tens and jokers. The jack is the Fante, the queen the Cavallo and the king the Re. Diamonds stand for coins, hearts for cups, clubs for batons and spades for swords."],
      ["What is the trump exchange?", "An option for a new match. Before you lead, while face-down cards remain, you may swap the two of trumps for the face-up card, or the seven of trumps for a face-up card that is worth points."],
      ["What makes a match assisted?", "A hint, an undo, or a look at the cards left on your own turn. Undo works until someone draws from the stock, so use it while the trick is on the table."],
      ["What is Brisca?", "The same game in Spain, where the trump is the triunfo and a trick a baza. Choose the Spanish suits in Settings: the 10 is the Sota or jack, the 11 the Caballo and the 12 the Rey."],
    ],
  },
};
