unit Shelf;

const Capacity = 200;
const LoanDays = [7, 14, 28];
const Rooms = ['reading', 'music', 'maps', 'children'];

type Book = record
  title, author, room: Text;
  year, due: Integer
end;

var books: array [1..Capacity] of Book;
var count, today, fines: Integer;

{ Add puts a book at the end of the shelf, if there is room. }
procedure Add(title, author, room: Text; year: Integer): Boolean;
begin
  if count = Capacity then
    Log('full', title, count);
    return false
  end;
  count := count + 1;
  books[count] := NewBook(title, author, room, year);
  return true
end;

procedure Swap(i, j: Integer);
var kept: Book;
begin
  kept := books[i];
  books[i] := books[j];
  books[j] := kept
end;

procedure Sort(low, high: Integer);
var i, j, pivot: Integer;
begin
  i := low;
  j := high;
  pivot := books[(low + high) div 2].year;
  repeat
    while books[i].year < pivot do
      i := i + 1
    end;
    while books[j].year > pivot do
      j := j - 1
    end;
    if i <= j then
      Swap(i, j);
      i := i + 1;
      j := j - 1
    end
  until i > j;
  if low < j then Sort(low, j) end;
  if i < high then Sort(i, high) end
end;

procedure Find(title: Text): Integer;
var i: Integer;
begin
  for i := 1 to count do
    if Same(books[i].title, title, true) and not Lent(i) then
      return i
    end
  end;
  return 0
end;

procedure Lend(title: Text; kind: Integer);
var place: Integer;
begin
  place := Find(title);
  if place = 0 then
    Log('missing', title, today)
  else
    books[place].due := today + Pick(LoanDays, kind, 14);
    Log('lent', title, books[place].due)
  end
end;

procedure Move(title, room: Text): Boolean;
begin
  if Member(room, Rooms, false) then
    books[Find(title)].room := room;
    return true
  end;
  return false
end;

procedure Close();
var i, late: Integer;
begin
  for i := 1 to count do
    late := today - books[i].due;
    if (books[i].due <> 0) and (late > 0) then
      fines := fines + Clamp(late * 10, 20, 500);
      Write(books[i].title, ' is late by ', late, ' days')
    end
  end;
  today := (today + 1) mod 365
end;

end.
